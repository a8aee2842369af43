"""What the designer is asked before a sheet becomes a version. A watched save waits for the answers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from app.words import WORDS
from app.workshop.identity import are_alike, keyed, likely_renames, match_ids, match_names
from app.workshop.readers.sheets import Reading
from app.workshop.versions import Change, filled, key_of
from rules.kernel.cards.faces import PICTURE, CardSet, Row, plain
from rules.kernel.errors import Problem
from rules.kernel.match.card_names import name_problems, unknown_names
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording, say, worded

Answers = Mapping[str, str]

MAX_RENAMES = 500
_LISTED, _EXAMPLES = 10, 3
_MANY_CARDS, _MANY_CELLS, _CELLS_OF_A_COLUMN = 5, 10, 3


class Question(NamedTuple):
    """One thing that the designer is asked before an import.

    `field` names its answer in the form. Of `choices` the first is proposed; with none, it is a tick.
    """

    field: str
    text: Wording
    choices: Mapping[str, Wording] = {}
    details: Sequence[Wording] = ()

    def answer(self, answers: Answers) -> str:
        """Return the choice that was made, or else the one proposed."""
        return answers[self.field] if self.is_answered(answers) else next(iter(self.choices), "")

    def is_answered(self, answers: Answers) -> bool:
        """Return whether the form has a valid answer to it."""
        return answers.get(self.field) in self.choices if self.choices else bool(answers.get(self.field))


def _said(key: str, /, **args: Any) -> Wording:
    return worded(say(f"question.{key}", **args), WORDS)


def _some(names: Sequence[str]) -> list[str]:
    return [*names[:_LISTED], "…"] if len(names) > _LISTED else list(names)


def identify(
    current: Sequence[Row], former: Sequence[Row], rows: Sequence[Row], answers: Answers
) -> tuple[list[dict[str, str]], list[Question]]:
    """Return a sheet's rows with their cards' keys, and a question for each match that is in doubt.

    `former` are the cards that have left the set, the latest first. One that comes back is the same card.
    """
    known, questions = [*current, *former], []
    matches = match_names(known, rows, {})
    by_id = match_ids(current, rows, {})
    named = set(map(key_of, matches.values()))
    disputed = [
        _said("id_was", id=rows[at]["id"], old=card["name"], new=rows[at]["name"])
        for at, card in by_id.items()
        if matches.get(at) is not card and (at in matches or key_of(card) in named)
    ]
    if disputed:
        choices = {"names": _said("by_names"), "ids": _said("by_ids")}
        questions.append(Question("follow", _said("ids", count=len(disputed)), choices, disputed[:_EXAMPLES]))
        if questions[0].answer(answers) == "ids":
            matches = match_names(known, rows, by_id)

    # An id on a card that is otherwise much the same is a rename. On another card, it may have been reused.
    same_id = {at: card for at, card in match_ids(known, rows, matches).items() if at not in matches}
    matches |= {at: card for at, card in same_id.items() if are_alike(card, rows[at]) and not disputed}
    likely = likely_renames(current, rows, matches)
    spoken_for = set(map(key_of, likely.values()))
    unlikely = {
        at: card
        for at, card in same_id.items()
        if by_id.get(at) is card and at not in matches and at not in likely and key_of(card) not in spoken_for
    }
    for at, card in sorted((likely | unlikely).items())[:MAX_RENAMES]:
        names = {"old": card["name"], "new": rows[at]["name"]}
        options = [(key_of(card), _said("renamed", **names)), ("", _said("another_card", **names))]
        text = _said("id_reused", id=rows[at]["id"], **names) if at in unlikely else _said("rename", **names)
        if at in unlikely:
            options.reverse()  # the first is the one proposed
        question = Question(f"rename:{key_of(rows[at])}", text, dict(options))
        questions.append(question)
        if question.answer(answers):
            matches[at] = card
    return keyed(rows, matches, known), questions


def losses(current: Sequence[Row], changes: Sequence[Change], reading: Reading) -> Iterator[Question]:
    """Ask once about all that looks lost by mistake: many cards or cells, or the end of the file."""
    gone = [each for each in changes if each.after is None]
    emptied = [ids for each in changes if each.after and (ids := _emptied(each.after, each.columns))]
    is_large = len(gone) + len(emptied) >= _MANY_CARDS or (
        len(emptied) > 1 and sum(map(len, emptied)) >= _MANY_CELLS
    )
    lost = [
        *_lost_cards(current, gone, reading, is_large),
        *_cut_row(changes, reading),
        *_lost_columns(current, gone, Counter(chain.from_iterable(emptied)), reading, is_large),
    ]
    if lost:
        yield Question("loss", _said("loss"), details=lost)


def _emptied(row: Row, changed: Sequence[str]) -> list[str]:
    return [id for id in changed if not row.get(id)]


def _lost_cards(
    current: Sequence[Row], gone: Sequence[Change], reading: Reading, is_large: bool
) -> Iterator[Wording]:
    names = [each.name for each in gone]
    if gone and (is_large or 4 * len(gone) > len(current) or gone[-1].key == key_of(current[-1])):
        yield _said("cards_lost", count=len(gone), total=len(current), names=_some(names))
    skipped = {plain(each.typed) for each in reading.findings}
    yield from (_said("only_its_name", name=name) for name in names[:_LISTED] if plain(name) in skipped)


def _cut_row(changes: Sequence[Change], reading: Reading) -> Iterator[Wording]:
    """Tell if the file's last row stops sooner than it did: its last filled cell is shorter, or empty."""
    order = [each.target for each in reading.headings.values()]
    for change in changes:
        before, after = change.before, change.after
        if before and after and after["name"] == reading.rows[-1]["name"]:
            last = next((id for id in reversed(order) if before.get(id) or after.get(id)), "")
            if last in change.columns and before.get(last, "").startswith(after.get(last, "")):
                yield _said("row_cut", name=change.name)


def _lost_columns(
    current: Sequence[Row], gone: Sequence[Change], emptied: Counter[str], reading: Reading, is_large: bool
) -> Iterator[Wording]:
    keys = {each.key for each in gone}
    had = Counter(id for row in current if key_of(row) not in keys for id in filled(row))
    headed = {each.target for each in reading.headings.values()}
    for id, count in emptied.items():
        if is_large or id not in headed or (count >= _CELLS_OF_A_COLUMN and 2 * count > had[id]):
            yield _said("column_lost", column=id, count=count)


def misspellings(ruleset: Ruleset, reading: Reading, earlier: CardSet | None) -> Iterator[Question]:
    """Ask about names that fit no card, unless the `earlier` version was saved with them already."""
    if reading.cards and (unknown := unknown_names(ruleset, reading.cards, earlier)):
        told = {each.message for each in name_problems(ruleset, reading.cards, unknown[:_LISTED])}
        found = (each for each in reading.findings if each.message in told)
        cells = [Problem(each.message, row=each.row, column=each.column).located() for each in found]
        yield Question("any_names", _said("names"), details=cells)


def overwrites(edits: Sequence[Change], changes: Sequence[Change]) -> Iterator[Question]:
    """Ask before `changes` undo any of the `edits` made in the browser since the last import."""
    edited = {each.key: each for each in edits}

    def undoes(change: Change, edit: Change) -> bool:
        if not (edit.before and edit.after and change.after):
            return edit.columns != [PICTURE]
        return not set(edit.columns).isdisjoint(change.columns)

    if names := [each.name for each in changes if each.key in edited and undoes(each, edited[each.key])]:
        yield Question("overwrite", _said("overwrite", names=_some(names)))
