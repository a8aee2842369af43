"""A page that is kept up to date by pushes is the page that would be drawn afresh."""

import json
import re
from contextlib import nullcontext
from random import Random
from statistics import median
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from jinja2 import DictLoader
from websockets.sync.client import connect

from app.rooms.room_view import RoomView
from app.web.rendering.incremental.card_cache import CardCache
from app.web.rendering.incremental.html_changes import HtmlChanges
from app.web.rendering.incremental.macro_cache import MacroCache
from app.web.rendering.pages import environment
from app.web.rendering.room_page import board_of, fragment_of
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.match.match import Match
from rules.kernel.views.viewer import LOG_LINES
from rules.testing import bundled_terms
from tests.app.replays.matches import seated
from tests.app.web.guest import Guest
from tests.app.web.test_socket import pushes_until, socket_of
from tests.rules.negica.cast import character, negica, project

OPTION = re.compile(r'data-option="([^"]+)"')


def table_html(match, seat, cards=None, since=None, macros=None):
    room = RoomView(
        code="ROOM", game=match.display_data.game, marks=[], held=[seat], away=[], spectators=0,
        is_host=False, tools=True, rematch=None, bots=[], view=match.view(seat), offers_hold=True,
        display_data=match.display_data, names=[], people=[], stand_ins=[], invited=[], lost_seat=None,
    )  # fmt: skip
    board = board_of(room, "en", cards, since)
    with macros.drawing(board) if macros else nullcontext():
        return str(fragment_of("table", board, room, None))


def parsed(html):
    return BeautifulSoup(html.strip(), "html.parser")


def take(page, push):
    """Change a parsed page as a browser would for a push."""
    swaps = parsed(push).select("[hx-swap-oob]")
    for target, swap in [(page.find(id=each["id"]), each) for each in swaps]:
        del swap["hx-swap-oob"]
        for same in swap.select("[data-same]"):
            same.replace_with(target.find(id=same["id"]))
        for kept in [each for each in (swap, *swap.select("*")) if each.has_attr("data-same-children")]:
            del kept["data-same-children"]
            kept.extend(list((target if kept is swap else target.find(id=kept["id"])).contents))
        target.replace_with(swap)


@pytest.mark.parametrize("game", ruled_game_ids())
def test_the_changed_parts_make_the_table_that_would_be_drawn_afresh(game):
    match, rng = Match.start(bundled_terms(find_game(game)), bytes(16)), Random(1)
    cards, macros, changes, sizes = CardCache(), MacroCache(), HtmlChanges(), []
    page = parsed(table_html(match, 0, cards))
    changes.since_last(table_html(match, 0, cards))
    while match.question and len(sizes) < 25:
        since = match.step
        for _ in range(rng.choice((1, 1, 6))):  # a slow page skips steps
            if match.question:
                match.answer(match.automatic_answer() or rng.choice(match.options))
        html = table_html(match, 0, cards, since, macros)
        assert html == table_html(match, 0, None, since)
        push = changes.since_last(html, with_root=True)
        assert re.findall(r'data-step="(\d+)"', push) == [str(match.step)]
        assert sorted(OPTION.findall(push)) == sorted(OPTION.findall(html))
        take(page, push)
        sizes.append(len(push) / len(html))
    assert str(page) == str(parsed(html))
    assert median(sizes) < 0.5


@pytest.mark.parametrize(
    ("before", "after", "sent"),
    [
        ('<div id="a">1</div><div id="b">2</div>', '<div id="a">1</div><div id="b">2</div>', []),
        ('<div id="a">1</div><div id="b">2</div>', '<div id="a">1</div><div id="b">3</div>', ["b"]),
        ('<div id="a"><ol id="c">1</ol></div>', '<div id="a"><ol id="c">2</ol></div>', ["c"]),
        ('<div id="a"><ol id="c"></ol></div><div id="b"></div>',
         '<div id="a"></div><div id="b"><ol id="c"></ol></div>', ["a", "b"]),
        ('<div id="a"><ol id="c">1</ol></div>', '<div id="a" title="b>"><ol id="c">2</ol></div>', ["c", "a"]),
        ('<div id="a">1</div>', '<section id="a">1</section>', ["root"]),
        ('<div id="a"><b data-option="1"></b></div>', '<div id="a"><b data-option="1"></b></div>', ["a"]),
        ('<div id="a"><!-- </div> -->1</div>', '<div id="a"><!-- </div> -->2</div>', ["a"]),
        ('<template><div id="a">1</div></template>', '<template><div id="a">2</div></template>', ["root"]),
        # A board with slips in it is sent whole.
        ('<div id="a">1</div><div id="a">2</div>', '<div id="a">1</div><div id="a">3</div>', ["root"]),
        ('<div id="a">1</div><ul id="b"><div id="a">2</div></ul>',
         '<div id="a">3</div><ul id="b"><div id="a">2</div></ul>', ["root"]),
        ('<section id="a"><div>1</section>', '<section id="a"><div>2</section>', ["root"]),
    ],
)  # fmt: skip
def test_any_markup_can_be_brought_up_to_date(before, after, sent):
    before, after = (f'<div id="root">{each}</div>' for each in (before, after))
    changes, page = HtmlChanges(), parsed(before)
    changes.since_last(before)
    push = changes.since_last(after)
    assert [each["id"] for each in parsed(push).select("[hx-swap-oob]")] == sent
    take(page, push)
    assert str(page) == str(parsed(after))


def test_a_push_for_a_line_of_chat_still_has_the_step_and_every_answer(server):
    room = server.deal()
    view = room.asked()
    with socket_of(room, view["seat"]) as socket:
        whole = socket.recv(30)
        socket.send(json.dumps({"chat": "Hello there"}))
        push = pushes_until(socket, "Hello there")[-1]
    assert f'data-step="{view["step"]}"' in push and len(push) < len(whole)
    assert set(OPTION.findall(push)) == {option["id"] for option in view["question"]["options"]}


def test_what_another_seat_hides_changes_no_push():
    def pushes(secret):
        game = negica("strategy")
        game.me.hand(project(secret, level=len(secret) % 3 + 1), character(secret + " Fan"))
        game.me.deck(character(secret + " Club"))
        changes, sent = HtmlChanges(), []
        for move in (lambda: game.me.choose(secret), lambda: game.me.tool("draw")):
            since = game.match.step
            changes.since_last(table_html(game.match, 1, since=since))
            move()
            sent.append(changes.since_last(table_html(game.match, 1, since=since), with_root=True))
        return sent

    first = pushes("Maze")
    assert first == pushes("A Far Longer Haunted House") and "face down" in first[0] and "draws" in first[1]


@pytest.mark.parametrize("path", ["/", "/static/vendor/htmx.min.js", "/games/negica/style.css"])
def test_pages_and_assets_are_compressed(server, path):
    response = server.http.get(path, headers={"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert response.num_bytes_downloaded < len(response.content) * 0.6


def log_of(pushes):
    """The log's lines once a page has taken these pushes."""
    lines = []
    for push in pushes:
        if entries := BeautifulSoup(push, "html.parser").select_one("#log-entries"):
            lines = lines if entries.get("hx-swap-oob") == "beforeend" else []
            lines += [each.text for each in entries.select("span")]
    return lines


def test_new_lines_are_added_to_the_log(server):
    room = server.deal()
    with socket_of(room, 0, max_queue=None) as socket:
        pushes = [socket.recv(30)]
        view = room.play(Random(1), lambda view: view["turn"] >= 3)
        pushes += pushes_until(socket, f'data-step="{view["step"]}"')
    assert log_of(pushes) == [line["text"] for line in room.view(0)["log"]]
    assert not any('id="log"' in push for push in pushes[1:])


def test_a_device_that_is_handed_on_keeps_no_line_as_the_last_seat_read_it(server):
    both = Guest(server).make_room("trino")
    both.do("seats/1/sit", name="Ben")
    both.do("start")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in both.http.cookies.items())}
    address, seats = f"ws://127.0.0.1:{server.port}/r/{both.code}/ws", set()
    with connect(address, proxy=None, additional_headers=cookies) as socket:
        pushes = [socket.recv(30)]
        while len(seats) < 2 or len(pushes) < 7:
            assert len(pushes) < 100
            table = parsed(pushes[-1]).select_one("#table")
            seats.add(table["data-seat"])
            option = OPTION.findall(pushes[-1])[-1]
            socket.send(json.dumps({"step": table["data-step"], "option": option}))
            pushes.append(socket.recv(30))
            assert log_of(pushes) == log_of([str(both.page())])


def test_the_menu_offers_the_undos_of_the_moment(server):
    room = server.deal()
    with socket_of(room, 0, max_queue=None) as socket:
        pushes = [socket.recv(30)]
        view = room.play(Random(1), lambda view: view["turn"] >= 3 and view["undo"] and view["seat"] == 0)
        pushes += pushes_until(socket, f'data-step="{view["step"]}"')
    menus = [BeautifulSoup(push, "html.parser").select_one("#menu-undo") for push in pushes]
    offered = [[button["value"] for button in menu.select("button")] for menu in menus if menu]
    assert (offered[0], offered[-1]) == ([], ["move", "turn", "previous_turn"])


def test_a_log_that_has_lost_its_start_leads_to_the_whole_and_a_long_undo_says_how_far(server):
    room = server.deal()
    player = seated(room, 0)
    assert not player.page().select("#log .earlier")
    view = room.play(Random(1), lambda view: len(view["log"]) == LOG_LINES)
    assert view["log"][0]["text"] in player.page(player.page().select_one("#log .earlier")["href"]).text
    [proposal] = room.act(0, "back", "undo", to="previous_turn").json()["proposals"]
    said = room.act(1, "yes", "agree", proposal=proposal["id"]).json()["log"]
    far = rf"takes back \d+ moves, to turn {view['turn'] - 1}\."
    assert any(re.search(far, line["text"]) for line in said)


def test_a_macro_is_run_again_only_when_something_that_it_read_has_changed():
    runs = []
    jinja = environment("en").overlay(
        loader=DictLoader(
            {
                "parts": "{% macro turn(b) %}{{ ran('turn') or b.view.turn }}{% endmacro %}"
                "{% macro both(b) %}{{ ran('both') or turn(b) }}/{{ b.name(1) }}{% endmacro %}",
                "page": "{% import 'parts' as p %}{% macro own(b) %}{{ word }}{% endmacro %}"
                "{{ p.both(b) }} {{ own(b) }}",
            }
        )
    )
    jinja.globals = {"ran": runs.append}
    cache = MacroCache()

    def drawn(turn, name, word):
        runs.clear()
        view = SimpleNamespace(turn=turn, step=len(word))
        board = SimpleNamespace(view=view, name=lambda seat: name, claimed=set())
        with cache.drawing(board):
            return jinja.get_template("page").render(b=board, word=word), runs

    drawn(1, "Aki", "a"), drawn(1, "Aki", "a")
    assert drawn(1, "Aki", "bb") == ("1/Aki bb", [])
    assert drawn(1, "Ben", "c") == ("1/Ben c", ["both"])
    assert drawn(2, "Ben", "c") == ("2/Ben c", ["both", "turn"])
