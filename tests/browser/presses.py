"""Plays one seat of a bots' game through its page, and counts the taps or clicks that it takes."""

from typing import NamedTuple

from app.bots.players import QuickBot
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.testing import bundled_terms
from tests.browser.tables import LINE_UPS, MOST_STEPS

# The middle of what a person would press for an option, and the option that this stands for. It is another
# one if the card lies under a copy.
_CONTROL = """([id, within]) => {
    const shown = each => each.checkVisibility({ visibilityProperty: true });
    const all = (root, selector) => [...root.querySelectorAll(selector)];
    let controls = all(document, `${within} [data-option="${id}"]`);
    if (!controls.some(shown) && controls[0].closest(".under")) {
        const place = all(controls[0].closest(".card"), "[data-option]").indexOf(controls[0]);
        controls = [all(controls[0].closest(".stacked").firstElementChild, "[data-option]")[place]];
    }
    const control = controls.find(shown) ?? controls[0].closest(".card").querySelector(".hit");
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, top, width, height } = control.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    if (!control.contains(document.elementFromPoint(x, y))) throw new Error(`${id} is covered`);
    return new Promise(done => {
        const look = () => control.matches("[aria-disabled]")
            ? setTimeout(look, 20) : done([x, y, controls[0].dataset.option]);
        look();
    });
}"""

_OPENS_SHEET = """step => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`the press at step ${step} did nothing`)), 30000);
    const look = () => {
        if (Number(document.getElementById("table").dataset.step) > step) done(false);
        else if (document.getElementById("sheet").open) done(true);
        else setTimeout(look, 10);
    };
    look();
})"""


class Played(NamedTuple):
    """The options that a seat took, the presses that they needed, and the turns that it had."""

    options: list[str]
    presses: int
    turns: int


def make_move(page, step, option, touch):
    """Make a move by its place on the screen. Return the option that was taken, and the presses for it."""
    press = page.touchscreen.tap if touch else page.mouse.click
    x, y, option = page.evaluate(_CONTROL, [option, "#table"])
    press(x, y)
    if not page.evaluate(_OPENS_SHEET, step):
        return option, 1
    press(*page.evaluate(_CONTROL, [option, "#sheet"])[:2])
    return option, 2


def play_as_bot(server, player, line_up, touch, seed=1, most=MOST_STEPS, look=lambda match: None):
    """Give up to `most` of the first seat's answers on a page, as the quick bot would.

    The bot chooses in a second match with the same seed, and answers for the other seats through the API.
    `look` is called whenever the page is asked.
    """
    game, options = LINE_UPS[line_up]
    ruleset, bot = find_game(game), QuickBot(seed_from(seed))
    decks = ruleset.deck_ids[:2] if ruleset.has_own_decks else ()
    match = Match.start(bundled_terms(ruleset, decks, options), seed_from("room", seed))
    seats = [{"name": f"P{seat + 1}"} for seat in match.game.seats]
    seats = [each | {"deck": decks[at % 2]} if decks else each for at, each in enumerate(seats)]
    room = server.deal(game, seats, seed, options=options)
    dealt = room.view()["step"]
    player.page.goto(room.link(0))
    player.connected()
    taken, presses, turns = [], 0, set()
    while match.question and len(taken) < most and match.step < MOST_STEPS:
        seat, step = match.question.seat, match.step
        # A seat holds for as long as no browser has it.
        if automatic := match.automatic_answer(holds=seat != 0 or step <= dealt):
            match.answer(automatic, auto=True)
            continue
        option = match.view(seat).question.options[match.options.index(bot.choose(match))].id
        if seat == 0:
            assert player.reach(step) == step
            look(match)
            option, count = make_move(player.page, step, option, touch)
            player.reach(step + 1)
            taken.append(option)
            presses += count
            turns |= {match.game.state.turn} if match.game.state.turn_seat == 0 else set()
        else:
            response = room.choose({"seat": seat, "step": step}, option)
            assert response.status_code == 200, response.text
        match.answer(match.option(seat, option))
    return Played(taken, presses, len(turns - {0}))
