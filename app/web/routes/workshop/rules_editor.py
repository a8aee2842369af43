"""What the page of a game's rules asks for while they are typed. Nothing here saves anything."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request
from msgspec.structs import replace

from app.own_games.drafts import decided_by_text, has_old_summary, missing_names, translated
from app.own_games.files import table_setup_of
from app.web.rendering.pages import render
from app.web.routes.workshop.parts import HOST_ONLY, SET, TheSetToRewrite, form_of, texts
from app.web.site import TheLanguage
from app.words import WORDS
from app.workshop.playable_sets import PlayableSet
from app.workshop.renames import names_in, rows_under, with_text_renamed
from app.workshop.table_setups import typed_table_setup
from rules.catalog import read_set
from rules.kernel.cards.faces import CardSet, Row
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import Language, say, worded
from rules.written import editing
from rules.written.freeform.faces import in_both

router = APIRouter(dependencies=HOST_ONLY)

_PROBLEMS_SHOWN, _COMPLETIONS_SHOWN = 20, 40


class Draft(NamedTuple):
    """The form of a game's rules and set-up as it was sent. `typed` has not been checked."""

    playable_set: PlayableSet
    typed: TableSetup
    fields: dict[str, str]

    def table_setup(self) -> TableSetup:
        """Return the set-up, with any new name carried through its rules text. Raises `Refusal`."""
        names = self.fields.get("text_names") or names_in(table_setup_of(self.playable_set))
        return with_text_renamed(self.typed, names, self.playable_set.cards.rows)

    def cards(self) -> CardSet:
        """Return the set that saving would make. Raises `Refusal`."""
        playable_set, table_setup = self.playable_set, self.table_setup()
        rows = rows_under(table_setup, playable_set)
        return read_set(playable_set.ruleset.id, SetContents(rows, table_setup), playable_set.cards)


async def _draft(request: Request, stored: TheSetToRewrite, language: TheLanguage) -> Draft:
    form, playable_set = await form_of(request), stored[0]

    def fields(name: str) -> list[str]:
        return [each for each in form.getlist(name) if isinstance(each, str)]

    return Draft(playable_set, typed_table_setup(fields, table_setup_of(playable_set), language), texts(form))


TheDraft = Annotated[Draft, Depends(_draft)]


def located(problem: Problem, rows: Sequence[Row], language: Language) -> str:
    """Return a mistake as a sentence. One in a card goes by the card's name, since the page shows no rows."""
    if problem.row is None or not 2 <= problem.row < len(rows) + 2:
        return problem.read(language)
    return f"{in_both(rows[problem.row - 2], 'name')[language]}: {problem.message[language]}"


@router.post(SET + "/table/check")
async def check(draft: TheDraft, language: TheLanguage) -> dict[str, object]:
    """List what is wrong, each mistake in the rules with its line and word."""

    def said(key: str, /, **args: object) -> str:
        return worded(say(f"rules_text.{key}", **args), WORDS)[language]

    try:
        cards = await asyncio.to_thread(draft.cards)
    except Refusal as refusal:
        rows, problems = draft.playable_set.cards.rows, list(refusal.problems[:_PROBLEMS_SHOWN])
        if missing := await asyncio.to_thread(missing_names, draft.typed, rows, problems[0]):
            unknown = worded(say("rules_text.unknown_name", name=problems[0].word), WORDS)
            problems[0] = replace(problems[0], message=unknown)
        return {
            "problems": [
                {"line": p.line, "word": p.word, "message": located(p, rows, language)} for p in problems
            ],
            "fixes": [[kind, name, said(f"add_{kind}", name=name)] for kind, name in missing],
        }
    ruleset = draft.playable_set.ruleset.for_cards(cards)
    by_hand = sum(bool(face.text) for face in cards.faces.values())
    state = "is_read" if ruleset.enforced else "is_partial" if draft.typed.rules_text else "empty"
    is_old = has_old_summary(table_setup_of(draft.playable_set), draft.typed)
    return {
        "problems": [],
        "state": said("but_by_hand", count=by_hand) if by_hand and ruleset.enforced else said(state),
        "reminder": said("old_summary") if is_old else "",
        "decided": decided_by_text(ruleset),
    }


@router.post(SET + "/table/complete")
async def complete(draft: TheDraft, language: TheLanguage) -> dict[str, object]:
    """List the words that could follow the text `before` the caret, each in place of what is `begun`."""
    before = draft.fields.get("before", "").replace("\r\n", "\n")[: len(draft.typed.rules_text) + 200]
    rows = draft.playable_set.cards.rows
    start, words = await asyncio.to_thread(editing.completions, draft.typed.check(), rows, before, language)
    return {"begun": before[start:], "words": words[:_COMPLETIONS_SHOWN]}


@router.post(SET + "/table/help")
async def help_with_rules(draft: TheDraft, language: TheLanguage) -> dict[str, object]:
    """Give the rules text in the set-up's present names, and the help that fits it."""

    def work_out() -> dict[str, object]:
        table_setup, rows = draft.table_setup(), draft.playable_set.cards.rows
        groups = editing.reference(table_setup, rows)
        return {
            "text": table_setup.rules_text,
            "names": names_in(table_setup),
            "translated": translated(table_setup, rows, language),
            "common": editing.common_rules(table_setup, rows, language),
            "reference": render("workshop/rules_reference.html", language, groups=groups),
        }

    return await asyncio.to_thread(work_out)
