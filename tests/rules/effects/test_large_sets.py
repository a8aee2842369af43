"""Reading a set takes work in proportion to its rows, even when every line quotes a card or a tribe."""

import cProfile
import pstats

import pytest

from rules.catalog import find_game

LINES = (
    'when played: search for 1 card named "Beast {other}"',
    "起動：「獣{other}号」という名前のカード1枚を手札に戻す",
)
TRIBAL = (
    "always: your Beast yokai get +1 attack",
    'always: your "{other}" yokai get +1 attack',
    "常時：自分の「獣{other}号」妖怪すべての攻撃力を+1する",
)


def sheet(game, size):
    ruleset = find_game(game)
    model = next(row for row in ruleset.starter_set.rows if row.get("effect"))
    lines = LINES + TRIBAL * (game == "amaterasu")
    return [
        {
            **model,
            "id": "",
            "name": f"Beast {at}",
            "name_ja": f"獣{at}号",
            "effect": lines[at % len(lines)].format(other=size + (at * 7 + 1) % size),
        }
        for at in range(size, 2 * size)  # names of its own, so that no line has been parsed before
    ]


def calls(game, size):
    """Unlike a time, a count of calls is the same on a busy machine."""
    rows, profile = sheet(game, size), cProfile.Profile()
    assert len(profile.runcall(find_game(game).read_cards, rows).faces) == size
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("game", ["negica", "trino", "amaterasu", "doctor-who", "cyberpunk"])
def test_ten_times_the_rows_take_at_most_twelve_times_the_work(game):
    calls(game, 5)
    assert calls(game, 100) <= 12 * calls(game, 10)


def printed(cards):
    return [(face.key, face.name, [each.text for each in face.abilities]) for face in cards.faces.values()]


@pytest.mark.parametrize("game", ["negica", "amaterasu", "freeform"])
@pytest.mark.parametrize("edit", [{"text": "New."}, {"name": "Renamed"}, {"name_ja": "改名"}])
def test_reading_a_set_after_an_edit_keeps_other_faces_and_gives_what_a_fresh_read_does(game, edit):
    ruleset = find_game(game)
    rows = [{**row, "text": "Old."} for row in sheet("negica" if game == "freeform" else game, 10)]
    earlier = ruleset.read_cards(rows)
    edited = [rows[0], rows[1] | edit, *rows[2:]]

    cards = ruleset.read_cards(edited, earlier)

    assert printed(cards) == printed(ruleset.read_cards(edited))
    assert cards["Beast 15"] is earlier["Beast 15"] and cards.named("Beast 11") is not earlier["Beast 11"]
