"""What the library keeps of an ended match, so that no list or report has to open its record."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace
from sqlmodel import Session

from app.replays.counting import BOTS_ONLY, FORKED, deck_names, first_seat, plays_in
from app.replays.replay import undone_steps
from app.replays.set_names import STARTER_VERSION, name_of_version, version_name, version_of
from app.store import card_sets
from app.store.replay_index import PLAYER, WITH_CARD, WITH_MARK, CardUse, IndexEntry, Summary
from app.store.rooms import digest_of
from app.store.seating import Lobby
from app.words import WORDS
from rules.kernel.cards.faces import plain
from rules.kernel.flow.inputs import Answer, Concede, Tool
from rules.kernel.match.record import Record
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Wording, say, worded


def identity_of(record: Record) -> str:
    """A term that a match has wherever it is taken, and whatever has been written about it since."""
    return f"whole/{digest_of([record.game, record.info, record.steps])[:32]}"


def card_uses(record: Record) -> dict[str, CardUse]:
    """Return, by key, the steps at which each card was played, undone or corrected.

    A play that was undone counts as undone, and not as played. Stepping back in a choice is neither.
    """
    uses: dict[str, CardUse] = {}
    faces: dict[int, str] = {}
    undone, blamed, snapshot = undone_steps(record.steps), set(), Snapshot()

    def use(key: str) -> CardUse:
        return uses.setdefault(key, CardUse(record.display_data.faces[key].name))

    for step in record.steps:
        faces.update(
            (id, card_snapshot.face)
            for id, card_snapshot in step.changes.cards.items()
            if card_snapshot is not None
        )
        made, undo = step.input, undone.get(step.number)
        before, snapshot = snapshot, snapshot.after(step.changes)
        if undo is None:
            for _, key in plays_in(record, step, before, snapshot):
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


def _card_set(
    session: Session, lobby: Lobby, record: Record, set_name: Wording | None
) -> tuple[str, Wording | None]:
    """The version id of a match's cards, and their name if they have one."""
    version = version_of(record.contents)
    if played := card_sets.played_in(session, lobby.code):
        if FORKED in lobby.marks:  # its cards may include some that the chosen version lacks
            version = version_of(card_sets.contents_at(session, lobby.card_set, lobby.set_version))
        return version, version_name(*played)
    if "imported" in lobby.marks or lobby.card_set < STARTER_VERSION.card_set:  # it has no set here
        return version, set_name or name_of_version(session, record.display_data.title, version)
    if lobby.card_set == STARTER_VERSION.card_set:
        return version, STARTER_VERSION.name
    return version, set_name or worded(say("workshop.deleted_set", number=lobby.set_version), WORDS)


def summarize(
    session: Session, lobby: Lobby, record: Record, times: Sequence[datetime], set_name: Wording | None
) -> IndexEntry:
    """Work out a match's entry in the library. `set_name` is what its file, or an earlier entry, says."""
    assert record.result is not None
    game, uses, (way, ending) = record.display_data.title, card_uses(record), _ending(record)
    named = zip(record.info.seats, deck_names(record), strict=True)
    seats = [replace(seat, deck=deck) for seat, deck in named]
    version, set_name = _card_set(session, lobby, record, set_name)
    no_people = all(lobby_seat.bot and not lobby_seat.token for lobby_seat in lobby.seats)
    summary = Summary(
        game=game,
        title=record.display_data.words.get("game.name", Wording(game, game)),
        version=version,
        seats=seats,
        result=record.result,
        ending=ending,
        first=first_seat(record, undone_steps(record.steps)),
        turns=record.steps[-1].changes.moment.turn,
        steps=len(record.steps) - 1,
        seconds=round((times[-1] - times[0]).total_seconds()),
        marks=[*lobby.marks, BOTS_ONLY] if no_people else lobby.marks,
        set_name=set_name,
    )
    terms = {
        f"game/{game}": summary.title,
        f"version/{game}/{summary.version}": summary.cards,
        f"ending/{game}/{way}": ending,
        **{f"deck/{game}/{seat.deck.en}": seat.deck for seat in seats},
        **{f"card/{game}/{key}": use.name for key, use in uses.items() if use.played},
        **{f"{WITH_CARD}/{game}/{key}": use.name for key, use in uses.items()},
        **{f"{WITH_MARK}/{mark}": Wording("", "") for mark in summary.marks},
        **{f"{PLAYER}/{plain(seat.name)}": Wording(seat.name, seat.name) for seat in seats},
        identity_of(record): Wording("", ""),  # it sorts after `PLAYER`, and so is not on offer
    }
    return IndexEntry(times[-1], summary, uses, terms)
