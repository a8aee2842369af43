"""What the library keeps of an ended match, so that no list or report has to open its record."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session

from app.replays.replay import undone_steps
from app.store import card_sets, shelf
from app.store.rooms import digest_of
from app.store.shelf import PLAYER, WITH_CARD, CardUse, Summary
from app.words import WORDS
from rules.catalog import find_game, game_ids
from rules.kernel.faces import plain
from rules.kernel.inputs import Answer, Concede, Tool
from rules.kernel.record import Record
from rules.kernel.words import Wording, say, worded


def version_of(rows: object) -> str:
    """A card set's version is the start of the digest of its rows."""
    return digest_of(rows)[:8]


def identity_of(record: Record) -> str:
    """A term that a match has wherever it is taken, and whatever has been written about it since."""
    return f"whole/{digest_of([record.game, record.billing, record.steps])[:32]}"


def card_uses(record: Record) -> dict[str, CardUse]:
    """A play that was undone counts as undone, and not as played. Stepping back in a choice is neither."""
    uses: dict[str, CardUse] = {}
    faces: dict[int, str] = {}
    undone, blamed = undone_steps(record.steps), set()

    def use(key: str) -> CardUse:
        return uses.setdefault(key, CardUse(record.props.faces[key].name))

    for step in record.steps:
        faces.update((id, shot.face) for id, shot in step.changes.cards.items() if shot is not None)
        made, undo = step.input, undone.get(step.number)
        if undo is None:
            for key in step.played:
                use(key).played.append(step.number)
            if isinstance(made, Tool) and made.card in faces and made.action != "reveal":
                use(faces[made.card]).corrected.append(step.number)
        elif record.steps[undo].lines and isinstance(made, Answer | Tool):
            chosen = made.cards[:1] if isinstance(made, Answer) else ()
            for key in [*step.played, *(faces[id] for id in chosen if id in faces)]:
                if (key, undo) not in blamed:
                    blamed.add((key, undo))
                    use(key).undone.append(step.number)
    return uses


def _ending(record: Record) -> tuple[str, Wording]:
    result = record.result
    assert result is not None
    if result.stopped is not None:
        way = "stopped"
    elif isinstance(record.steps[-1].input, Concede):
        way = "conceded"
    elif result.rule is None:
        way = "declared"
    else:
        way = "rule" if result.winners else "drawn"
    id = f"{way}-{result.rule}" if way in ("rule", "drawn") else way
    return id, worded(say(f"ending.{way}", rule=result.rule), WORDS)


def _set_name(session: Session, code: str, record: Record) -> Wording | None:
    if played := card_sets.played_in(session, code):
        return worded(say("workshop.set_version", name=played[0], number=played[1]), WORDS)
    version = version_of(record.cards)
    if record.game in game_ids() and version == version_of(find_game(record.game).starter_set.rows):
        return worded(say("workshop.starter_version", digest=version), WORDS)
    return None


def shelve(session: Session, code: str, record: Record, times: Sequence[datetime], marks: list[str]) -> None:
    assert record.result is not None
    game, seats, uses = record.props.title, record.billing.seats, card_uses(record)
    moments = [step.changes.moment for step in record.steps]
    way, ending = _ending(record)
    summary = Summary(
        game=game,
        title=record.props.words.get("game.name", Wording(game, game)),
        version=version_of(record.cards),
        seats=seats,
        result=record.result,
        ending=ending,
        first=next((moment.turn_seat for moment in moments if moment.turn == 1), None),
        turns=moments[-1].turn,
        steps=len(moments) - 1,
        seconds=round((times[-1] - times[0]).total_seconds()),
        marks=marks,
        set_name=_set_name(session, code, record),
    )
    terms = {
        f"game/{game}": summary.title,
        f"version/{game}/{summary.version}": summary.cards,
        f"ending/{game}/{way}": ending,
        **{f"deck/{game}/{seat.deck.en}": seat.deck for seat in seats},
        **{f"card/{game}/{key}": use.name for key, use in uses.items() if use.played},
        **{f"{WITH_CARD}/{game}/{key}": use.name for key, use in uses.items()},
        **{f"{PLAYER}/{plain(seat.name)}": Wording(seat.name, seat.name) for seat in seats},
        identity_of(record): Wording("", ""),  # it sorts after `PLAYER`, and so is not on offer
    }
    shelf.shelve(session, code, times[-1], summary, uses, terms)
