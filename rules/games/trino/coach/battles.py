"""How a bot expects a battle to go: whom to send, of which kind, at what, and whom to block with."""

from collections.abc import Sequence

from rules.games.trino.battle_state import Battle, Fight, Manner
from rules.games.trino.coach.evaluation import Evaluation
from rules.games.trino.corners import ATTRIBUTES, CORNERS, attribute_of, beats
from rules.games.trino.phrases import PICKS_BATTLE, may_attack
from rules.kernel import Card

MANNERS = (Manner("attribute"), *(Manner("number", corner) for corner in CORNERS))


class BattleForecast:
    """Predicts battles. Every figure is the gain of `seat`, the turn player, in cards."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation, self.game = evaluation, evaluation.game
        self.seat = self.game.state.turn_seat
        self._damage, self._kill_reward = evaluation.damage(self.seat), evaluation.kill_reward(self.seat)
        self._pickers = self._having(PICKS_BATTLE.id, evaluation.fields[0] + evaluation.fields[1])
        self._worths: dict[Card, float] = {}

    def _having(self, flag: str, cards: Sequence[Card]) -> list[Card]:
        """Return those of the cards that have a quality."""
        game = self.game
        active = game.abilities.active.get("value:" + flag, ())
        granted = any(each.key == flag for each in game.state.modifiers)
        if not granted and all(ability.is_about_itself for _, ability, _ in active):
            cards = [card for card, _, _ in active if card is not None and card in cards]
        return [card for card in cards if game.value(card, flag)]

    def _worth(self, card: Card) -> float:
        if card not in self._worths:
            self._worths[card] = max(0.2, self.evaluation.lasting(card))
        return self._worths[card]

    def fight(self, attacker: Card, opponent: Card | None, manner: Manner) -> float:
        """Return the gain of one fight, or with no opponent of a hit. Open corners will be picked well."""
        if opponent is None:
            numbers = self.evaluation.numbers(attacker)
            by_number = numbers[manner.attack] if manner.attack else max(numbers.values())
            return self.evaluation.hit(attacker) + self._damage * (
                by_number if manner.kind == "number" else 1
            )
        gain = self.card_fight(attacker, opponent, manner)
        if attacker in self._pickers or opponent in self._pickers:  # T18
            other = self.card_fight(
                attacker, opponent, Manner("attribute" if manner.kind == "number" else "number")
            )
            return max(gain, other) if attacker in self._pickers else min(gain, other)
        return gain

    def card_fight(self, attacker: Card, opponent: Card, manner: Manner) -> float:
        """Return the gain of a fight between two cards, in this manner and no other."""
        if manner.kind == "attribute":
            if beats(opponent, attacker):
                return -self._worth(attacker)
            return self._worth(opponent) + self._kill_reward if beats(attacker, opponent) else 0
        mine, theirs = self.evaluation.numbers(attacker), self.evaluation.numbers(opponent)
        for corner in (manner.attack,) if manner.attack else CORNERS:
            one, other = (manner.defence, manner.defence) if manner.defence else _OTHERS[corner]
            if theirs[one] < mine[corner] > theirs[other]:
                return self._worth(opponent) + self._kill_reward
        return 0

    def _possible_targets(self, attackers: Sequence[Card]) -> dict[Card, list[Card]]:
        """T17: return the cards that each attacker may aim at."""
        possible: dict[Card, list[Card]] = {card: [] for card in attackers}
        for colour in ATTRIBUTES:
            if able := self._having(may_attack(colour), attackers):
                cards = [
                    card for card in self.evaluation.fields[1 - self.seat] if attribute_of(card) == colour
                ]
                for attacker in able:
                    possible[attacker] += cards
        return possible

    def _blockers(self) -> list[Card]:
        rested_too, field = self.game.options["rested_may_block"], self.evaluation.fields[1 - self.seat]
        barred = self._having("no_block", field)
        return [card for card in field if (rested_too or not card.rested) and card not in barred]

    def battles(self, attackers: Sequence[Card]) -> list[dict[Card, float]]:
        """Return for each of `MANNERS` what each attacker would gain if all of them went."""
        possible, blockers = self._possible_targets(attackers), self._blockers()
        unblockable = self._having("unblockable", attackers)
        blockable = [card for card in attackers if card not in unblockable]
        return [self._battle(manner, possible, blockable, blockers) for manner in MANNERS]

    def _battle(
        self, manner: Manner, possible: dict[Card, list[Card]], blockable: list[Card], blockers: list[Card]
    ) -> dict[Card, float]:
        gains: dict[Card, float] = {}
        targets: list[Card] = []
        for attacker, cards in possible.items():
            gains[attacker], best = self.fight(attacker, None, manner), None
            for card in cards:
                if card not in targets and (gain := self.fight(attacker, card, manner)) > gains[attacker]:
                    gains[attacker], best = gain, card
            targets += [best] if best else []
        free = [card for card in blockers if card not in targets]
        for attacker in sorted(blockable, key=lambda card: -gains[card]) if free else ():
            best = None
            for card in free:
                if (gain := self.fight(attacker, card, manner)) < gains[attacker]:
                    gains[attacker], best = gain, card
                    if gain < 0 or (not gain and manner.kind == "number"):
                        break
            if best is not None:
                free.remove(best)
        return gains

    def is_lethal(self, battle: Battle) -> bool:
        """T12: return whether the hits that are not yet blocked would take the defender's last counter."""
        hitting = [fight.attacker for fight in battle.fights if fight.opponent is None]
        taken = self.evaluation.counters_taken(self.seat, hitting)
        return self.evaluation.plans[self.seat].in_play and taken >= max(
            1, self.game.counter(battle.defender, "counters")
        )

    def outcome(self, battle: Battle, fights: Sequence[Fight], manner: Manner) -> float:
        """Return the gain of fights whose blockers are named. An open defence will be picked well."""
        if manner.kind == "number" and not manner.defence:
            closed = (Manner("number", manner.attack, corner) for corner in _OTHERS[manner.attack])
            return min(self.outcome(battle, fights, each) for each in closed)
        total = 0.0
        for fight in fights:
            if battle.is_on(fight):
                total += self.fight(fight.attacker, fight.opponent, manner)
        return total


_OTHERS = {corner: tuple(each for each in CORNERS if each != corner) for corner in CORNERS}
