"""Sabotage: N18 to N27."""

from collections.abc import Iterator, Sequence

from rules.effects import FIGHT, damage_card, preventable
from rules.games.negica.attributes import NEUTRAL, attributes_of, go_together, have_affinity
from rules.games.negica.game import Attack, Negica
from rules.kernel import Card, Event, Flow, Move, Option, Text, record_combat, say


def attackers(game: Negica, seat: int) -> list[Card]:
    """N18: return the staff who could be part of a tag."""
    return [card for card in game.ready_staff(seat) if not game.has(card, "no_attack")]


def _targets(game: Negica, seat: int) -> list[Card]:
    """N20: return the opponent's events that can be attacked."""
    return [card for card in game.open_events(1 - seat) if not game.has(card, "sheltered")]


def can_tag(one: Card, other: Card) -> bool:
    """N18: return whether two characters may attack together."""
    return one is not other and go_together(one.face, other.face)


def _partners(game: Negica, card: Card, staff: list[Card]) -> list[Card]:
    """N18: return those of the staff who may attack with a character, by attribute or by an effect."""
    if game.has(card, "any_partner"):
        return [other for other in staff if other is not card]
    return [
        other
        for other in staff
        if can_tag(card, other) or (other is not card and game.has(other, "any_partner"))
    ]


def _attack_options(game: Negica, seat: int) -> list[Option]:
    staff = attackers(game, seat)
    if "any_partner" in game.abilities.altered:
        return [Option("attack", (card,)) for card in staff if _partners(game, card, staff)]
    return [Option("attack", (card,)) for card in staff if any([can_tag(card, other) for other in staff])]


def _barred_attackers(game: Negica, seat: int) -> Iterator[tuple[Card, str]]:
    rule = "N18" if _targets(game, seat) else "N20"
    return ((card, rule) for card in game.cards("staff", seat))


def _sabotage(game: Negica, seat: int, option: Option) -> Flow[None]:
    """N18: pick a partner and an event, fight, and rest the tag."""
    first = option.card
    second = yield from game.choose(
        seat,
        "N18",
        say("ask.partner", card=first),
        lambda: _partners(game, first, attackers(game, seat)),
        verb="partner",
        barred=lambda: ((card, "N18") for card in game.cards("staff", seat) if card is not first),
        about=[first],
    )
    if second is None:
        return
    tag = (first, second)
    prompt = say("ask.event", cards=tag, count=game.tag_sabotage(tag))
    event = yield from game.choose(
        seat, "N20", prompt, lambda: _targets(game, seat), verb="sabotage", about=tag, confirm=True
    )
    if event is None or not all(card in attackers(game, seat) for card in tag):
        return
    game.attack = Attack(seat, tag, event)
    guard_damage = yield from _fight(game, seat, game.attack)
    yield from _end_attack(game, game.attack, guard_damage)
    game.attack = None
    game.expire(FIGHT)


def _fight(game: Negica, seat: int, attack: Attack) -> Flow[int]:
    """Play an attack up to its damage. Return the damage that the guard dealt to a tag that survived."""
    first, second = attack.tag
    game.note("N18", "attacks", seat=seat, card=first, partner=second, event=attack.event)
    game.note("N19", "affinity" if have_affinity(first, second) else None)
    if NEUTRAL in attributes_of(first) + attributes_of(second):
        game.note("N2")
    for card in attack.tag:
        game.emit(Event("attacks", seat, card.id, attack.event.id))
    game.emit(Event("attacked", 1 - seat, attack.event.id))
    if not (yield from _goes_on(game, seat, attack, say("ask.attack_declared", event=attack.event))):
        return 0
    yield from _name_guard(game, 1 - seat, attack)
    if not (yield from _goes_on(game, seat, attack, say("ask.guard_settled", event=attack.event))):
        return 0
    damage, guard_damage = game.tag_sabotage(attack.tag), 0
    _tell_damage(game, attack.tag, damage, attack.guarding())
    for guard in attack.guarding():
        damage, guard_damage = yield from _fight_guard(game, attack, guard, damage)
    yield from _assign(game, 1 - seat, attack, damage)
    return guard_damage


def _tell_damage(game: Negica, dealers: Sequence[Card], damage: int, victims: Sequence[Card]) -> None:
    """Set off "deals damage" once for an attack, unless all of it is prevented."""
    if game.abilities.tracks and damage > min((preventable(game, card) for card in victims), default=0):
        for card in dealers:
            game.emit(Event("deals_damage", card.seat, card.id, amount=damage))


def _goes_on(game: Negica, seat: int, attack: Attack, prompt: Text) -> Flow[bool]:
    """N15, N20: give the chance for commands, and say whether there is still an attack."""
    yield from game.settle()
    if game.is_on(attack):
        yield from game.window(game.others_first(seat), prompt, urgent=True)
    goes_on = game.is_on(attack)
    game.note("N20", None if goes_on or attack.is_called_off else "attack_ends")
    return goes_on


def _name_guard(game: Negica, defender: int, attack: Attack) -> Flow[None]:
    """N21: let the defender name one ready member of staff as the guard."""

    def guards() -> list[Card]:
        if any([game.has(card, "unguardable") for card in attack.tag]):
            return []
        return [card for card in game.ready_staff(defender) if not game.has(card, "no_guard")]

    hp = sum(map(game.hp_left, attack.tag))
    attack.guard = yield from game.choose(
        defender,
        "N21",
        say("ask.guard", event=attack.event, count=game.tag_sabotage(attack.tag), hp=hp),
        guards,
        verb="guard",
        decline=say("option.no_guard"),
        barred=lambda: ((card, "N21") for card in game.cards("staff", defender)),
        public=True,
    )
    attack.unguarded = attack.guard is None
    game.note("N21", "guards" if attack.guard else "unguarded", seat=defender, card=attack.guard)
    if attack.guard is not None:
        record_combat(game, "blocked", "N21", attack.guard, attack.tag[0])
        if game.options["guard_rests"]:
            game.rest(attack.guard, "N21")
        game.emit(Event("guards", defender, attack.guard.id))
        for card in attack.tag if game.abilities.tracks else ():
            game.emit(Event("guarded", card.seat, card.id, attack.guard.id))


def _fight_guard(game: Negica, attack: Attack, guard: Card, damage: int) -> Flow[tuple[int, int]]:
    """N21, N22: return the damage that pierces, and what a surviving tag must bear."""
    struck_back, guard_hp = game.value(guard, "sabotage"), game.hp_left(guard)
    tag_falls = struck_back > 0 and struck_back >= sum(map(game.hp_left, attack.tag))
    _tell_damage(game, [guard], struck_back, attack.tag)
    guard_falls = yield from damage_card(game, guard, damage, guard_hp, "N22")
    if tag_falls:
        game.note("N22", "tag_falls", card=guard, count=struck_back)
        record_combat(game, "tied" if guard_falls else "lost", "N22", attack.tag[0], guard)
        for card in attack.members():
            yield from game.destroy(card, "N22")
        struck_back = 0
    if not game.is_on(attack):  # a tag goes on if effects have saved both of its members
        return 0, struck_back
    piercing = damage - guard_hp if guard_falls else 0
    game.note("N22", "pierces" if piercing else "stopped", count=piercing)
    record_combat(game, "won" if guard_falls else "tied", "N22", attack.tag[0], guard)
    return piercing, struck_back


def _assign(game: Negica, defender: int, attack: Attack, damage: int) -> Flow[None]:
    """N23 to N26: the defender shares the damage among the event's helpers, customers and leader."""
    event = attack.event

    def takers() -> list[Card]:
        if not game.is_on(attack):
            return []
        customers = [event] if event.counters.get("customers") else []
        return [*game.helpers(event), *customers, *game.attached(event, "leader")]

    while damage > 0:
        attack.damage = damage
        card = yield from game.choose(
            defender,
            "N23",
            say("ask.assign", count=damage, event=event),
            takers,
            verb="absorb",
            barred=lambda: [(event, "N25")],
        )
        if card is None:
            break
        game.note("N23")
        if card is event:
            damage += game.add_counters(event, "customers", -damage, "N25", "customers_left")
        elif card.slot == "helper":
            hp = game.hp_left(card)
            damage = damage - hp if (yield from damage_card(game, card, damage, hp, "N24")) else 0
        else:
            yield from damage_card(game, card, damage, game.hp_left(card), "N26")
            break
    attack.damage = None


def _end_attack(game: Negica, attack: Attack, damage: int) -> Flow[None]:
    """N27: the tag rests, and one of its members takes the guard's damage."""
    for member in attack.members():
        if game.has(member, "tireless"):
            game.modify(member, "no_attack", 1, "turn", "N27", member)
        else:
            game.rest(member, "N27", None)
    if damage:
        prompt = say("ask.bear", count=damage)
        card = yield from game.choose(attack.seat, "N27", prompt, attack.members, verb="absorb", topic=damage)
        if card is not None:
            health = game.hp_left(card) + (game.options["tag_member_falls"] == "over")
            yield from damage_card(game, card, damage, health, "N27")


ATTACK = Move[Negica](
    "attack",
    "N18",
    _sabotage,
    when=_targets,
    options=_attack_options,
    barred=_barred_attackers,
)
