"""The templates, and the model-written games in `games/`, which were first set down as prose."""

from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from rules.catalog import TEMPLATES, template_folder
from rules.catalog.game_archives import files_at
from rules.catalog.game_files import read_game_files
from rules.catalog.vetting import missing_words
from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import write
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.kernel.words import LANGUAGES
from rules.testing import bundled_terms, check_game
from rules.testing.lint import check_round_trips
from rules.testing.random_lines import example
from rules.written import read_game
from rules.written.editing import common_rules, in_language, reference
from tests.rules.written.sketches import GAMES, canonical

FOLDERS = {id: template_folder(id) for id in TEMPLATES} | {each.name: each for each in GAMES}


@cache
def loaded(id):
    return read_game_files(files_at(FOLDERS[id]), Path(id))


def at_each_size(ruleset):
    counts = next((each.choices for each in ruleset.house_rules if each.id == "players"), ())
    return [{"players": count} for count in (counts[0], counts[-1])] if counts else [{}]


@pytest.mark.parametrize("id", FOLDERS)
def test_it_conforms(id):
    """Templates are also tried with table tools and undos. `bench/soak.py` plays longer games."""
    ruleset = loaded(id)[1]
    assert ruleset.enforced
    assert missing_words(ruleset) == []
    is_template = id in TEMPLATES
    assert (
        check_game(bundled_terms(ruleset), 4, meddle=is_template, max_steps=50 if is_template else 15).step
        > 3
    )


@pytest.mark.parametrize("id", FOLDERS)
def test_random_play_reaches_an_end(id):
    ruleset, rng = loaded(id)[1], Random(id)
    for options in at_each_size(ruleset):
        match = Match.start(bundled_terms(ruleset, options=options), seed_from(id), record=False, strict=True)
        for _ in range(20_000):
            if match.result is None:
                match.answer(rng.choice(match.options))
        assert match.result is not None


@pytest.mark.parametrize("id", FOLDERS)
def test_every_line_reads_back_from_the_other_language(id):
    game, ruleset = loaded(id)
    lines = ruleset.declared.lines
    other = next(each for each in LANGUAGES if each != lines[-1].entry.language)
    translated = read_game(in_language(game.table_setup, game.rows, other), game.rows).ruleset
    assert translated.set_up.rules_text != game.table_setup.rules_text
    assert canonical(translated) == canonical(ruleset)


@pytest.mark.parametrize("id", TEMPLATES)
def test_card_text_reads_back_in_both_languages(id):
    check_round_trips(loaded(id)[1], seed=1, count=0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_made_up_lines_read_back(language):
    """Two phrases may say the same, so the first reading may change a line's wording."""
    vocabulary, rng = loaded("duel")[1].vocabulary, Random(1)
    texts = [write(example(vocabulary, Line, rng), language) for _ in range(40)]
    for text in (write(vocabulary.parse(each), language) for each in texts if len(each) <= 400):
        assert write(vocabulary.parse(text), language) == text


@pytest.mark.parametrize("id", TEMPLATES)
def test_a_template_is_short_and_named_in_japanese(id):
    game, ruleset = loaded(id)
    assert len(game.table_setup.rules_text.splitlines()) <= 60
    assert [row["name"] for row in game.rows if not row.get("name_ja")] == []
    assert [each.name.ja for each in ruleset.declared.lines if each.name.ja.isascii()] == []


@pytest.mark.parametrize("id", ["duel", "shedding"])
def test_each_common_rule_that_is_offered_can_be_added(id):
    game, ruleset = loaded(id)
    offered = common_rules(game.table_setup, game.rows, "en")
    assert len(offered) > 3
    assert len(reference(game.table_setup, game.rows)) > 5
    for _, text in offered:
        longer = read_game(replace(game.table_setup, rules_text=text), game.rows).ruleset
        assert len(longer.declared.lines) == len(ruleset.declared.lines) + 1
