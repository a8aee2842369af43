"""In every game, random trees read back, the reference and completions are true, and sets scale."""

from random import Random

import pytest

from rules.catalog import find_game
from rules.effects.editor.reference import uses
from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import Term, write
from rules.effects.vocabulary import MAX_LINE
from rules.testing.random_lines import example

NAMES = {
    "Objection!": "異議あり！",
    "Draw 2 or X": "カードを2枚引く",
    "No. 7, (the) end; 1": "七番、終わり。",
}
TOKENS = (
    *("0", "1", "1", "2", "2", "8", "11", "9999", "X", "+0", "+1", "-1", "-30", "+X", "-X"),
    *(f'"{name}"' for name in (*NAMES, "not in the set", "未収録")),
)
FULL_WIDTH = {ord(" "): 0x3000, ord("−"): ord("－")} | {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
# These are other spellings, and are read as another phrase.
SPELLINGS = {"AllYours", "Twice", "APlayerWith", "Outcome", "IfInstead"}


@pytest.fixture(params=["negica", "trino", "amaterasu", "doctor-who", "cyberpunk"])
def vocabulary(request):
    return find_game(request.param).vocabulary


def random_lines(vocabulary, seed, count):
    rng = Random(seed)
    lines = (example(vocabulary, Line, rng, tokens=TOKENS) for _ in range(count))
    return [vocabulary.with_names(line, NAMES) for line in lines if len(write(line, "en")) <= MAX_LINE]


def test_a_random_tree_reads_back_as_itself_from_both_languages_in_both_widths(vocabulary):
    lines = random_lines(vocabulary, 0, 150)
    assert len(lines) > 130
    for line in lines:
        for language in ("en", "ja"):
            text = write(line, language, NAMES)
            for typed in (text, text.translate(FULL_WIDTH)):
                assert vocabulary.parse(typed, NAMES) == line, typed


def test_a_random_tree_reads_back_as_itself_from_its_card_text_in_both_languages(vocabulary):
    for place, line in enumerate(random_lines(vocabulary, 0, 40)):
        text = vocabulary.card_text(line, NAMES, is_used_once=place % 2 == 0)
        for printed in (each for each in (text.en, text.ja) if len(each) <= MAX_LINE):
            assert vocabulary.parse(printed, NAMES) == line, printed


def test_the_reference_shows_every_phrase_that_the_game_can_use(vocabulary):
    groups = vocabulary.reference()
    lines = []
    for title, examples in groups:
        assert title.en.isascii() and not title.ja.isascii() and examples
        for place, each in enumerate(examples):
            lines.append(vocabulary.read_ability(each.en, "effect", {}).line)
            assert place % 4 or vocabulary.parse(each.ja) == lines[-1], each  # Japanese is slow to read
    used = {type(phrase) for line in random_lines(vocabulary, 1, 300) for phrase in line.walk()}
    for entry in vocabulary.entries:
        kind = type(entry) if isinstance(entry, Term) else entry
        if kind in used and kind.__name__ not in SPELLINGS:
            assert any(uses(line, entry) for line in lines), entry


def test_completions_lead_through_any_line(vocabulary):
    rng = Random(0)
    examples = [each.en for _, group in vocabulary.reference() for each in group if "“" not in each.en]
    lines = map(vocabulary.parse, rng.sample(examples, 25))
    for text in (write(line, language) for line in lines for language in ("en", "ja")):
        cut = rng.choice([at for at in range(len(text)) if text[at].isalpha() and text[at] != "X"])
        offset, words = vocabulary.completions(text[:cut])
        fitting = [word for word in words if text[offset:].lower().startswith(word.lower())]
        assert any(offset + len(word) > cut for word in fitting) or "Tribe" in text, (text, cut, words)


@pytest.mark.parametrize(
    ("typed", "offset", "words"),
    [
        ("when pl", 5, ["played"]),
        ("When played: DR", 13, ["draw", "draws"]),
        ("when played: draw ", 18, ["2", "up", "cards", "until"]),
        ("when played: draw 1", 19, [";", ","]),
        ("ｗｈｅｎ　ｐｌ", 5, ["played"]),
        ("プレイ時：このｶｰﾄﾞを行", 11, ["を行動済にする", "を行動済の"]),
        ("プレイ時：カードを1枚引く。そうし", 14, ["そうした場合"]),
        ("When this card attacks, dr", 24, ["draw", "draws"]),
        ("when zzz", 8, []),
        ("when " * 200, 1000, []),
    ],
)
def test_a_half_typed_word_narrows_the_completions(typed, offset, words):
    assert find_game("negica").vocabulary.completions(typed) == (offset, words)


def test_completions_take_any_text(vocabulary):
    rng = Random(0)
    pieces = ["when played: ", "プレイ時：", "rest a ", *'{0}[|]“"「\x00\u202e\ud800ﷺİ²٣\nﾞ\u3099 X。']
    for text in ("".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(150)):
        offset, words = vocabulary.completions(text)
        assert 0 <= offset <= len(text) and len(set(words)) == len(words)
