"""A person at a browser, and a table of them playing by clicking."""

import os
import shutil

from playwright.sync_api import expect

from run import BROWSERS

DESKTOP, PHONE = (1366, 768), (390, 664)

expect.set_options(timeout=30_000)

_OFFERED = """() => [...document.querySelectorAll("#table [data-option]")].map(each => each.dataset.option)"""
_AFTER = """step => new Promise((done, fail) => {
    const now = () => Number(document.getElementById("table")?.dataset.step);
    if (now() >= step) return done(now());
    setTimeout(() => fail(new Error(`still at step ${now()}, before ${step}`)), 30000);
    document.addEventListener("tefuda:step", () => now() >= step && done(now()));
})"""


def launch(playwright):
    """TEFUDA_BROWSER, else a Chromium on the PATH, else Playwright's own."""
    found = map(shutil.which, BROWSERS)
    path = os.environ.get("TEFUDA_BROWSER") or next(filter(None, found), None)
    flags = [
        "--host-resolver-rules=MAP tefuda.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-gpu",
    ]
    return playwright.chromium.launch(executable_path=path, args=flags)


class Player:
    def __init__(self, browser, url, size=DESKTOP, language="en", touch=False, dark=False, prepare=None):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            has_touch=touch,
            reduced_motion="reduce",
            color_scheme="dark" if dark else "light",
        )
        self.page = context.new_page()
        self.errors, self.loads = [], 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._on_console)
        self.page.on("load", self._on_load)
        if prepare:
            prepare(self.page)
        self.page.goto(url)

    def _on_console(self, message):
        # A refusal's status, and a server that a test has stopped, are logged by the browser itself.
        expected = "Failed to load resource" in message.text or "WebSocket connection" in message.text
        if message.type == "error" and not expected and "htmx:ws:error" not in message.text:
            self.errors.append(message.text)

    def _on_load(self, _):
        self.loads += 1

    def connected(self):
        expect(self.page.locator("#connection")).to_have_attribute("data-state", "open")
        return self

    @property
    def step(self):
        return int(self.page.locator("#table").get_attribute("data-step"))

    def reach(self, step):
        """Wait until the page shows this step or a later one, and return which."""
        return self.page.evaluate(_AFTER, step)

    def offered(self):
        return self.page.evaluate(_OFFERED)

    def click(self, option):
        """Click an option, by way of its card's menu if it is in one, and wait for the next step."""
        step, selector = self.step, f'[data-option="{option}"]'
        control = self.page.locator(f"#table {selector}:visible")
        if control.count():
            control.first.click()
        elif self.page.locator(f"#table .under {selector}").count():
            # A person would take the copy on top. The test has asked for this very one.
            self.page.locator(f"#table .under {selector}").dispatch_event("click")
        else:
            self.page.locator(f"#table .card:has({selector}) > [data-menu]").click()
            self.page.locator(f"#sheet {selector}").click()
        return self.reach(step + 1)

    def scrolls_sideways(self):
        return self.page.evaluate("() => document.documentElement.scrollWidth > innerWidth")


def play(players, pick, until=lambda: False, limit=3000):
    """Click `pick(option ids)` for whoever is asked, until there is a result. Return the clicks made.

    An option's id starts with its verb. A seat that none of the players holds must be a bot's.
    """
    step = max(player.connected().step for player in players)
    for clicks in range(limit):
        while True:
            steps = [player.reach(step) for player in players]
            step = max(steps)
            if min(steps) < step:
                continue
            if players[0].page.locator("[data-result]").count() or until():
                return clicks
            asked = [(player, options) for player in players if (options := player.offered())]
            if asked:
                break
            step += 1
        player, options = asked[0]
        step = player.click(pick(options))
    raise AssertionError(f"no result after {limit} clicks")


def preferring(rng, *verbs):
    """A way to pick: at random among the options of the first of these verbs on offer, else among all."""

    def pick(options):
        wanted = ([each for each in options if each.split(":")[0] == verb] for verb in verbs)
        return rng.choice(next(filter(None, wanted), options))

    return pick


def skip_ahead(room, pick, until=lambda view: False):
    """Answer `pick(option ids)` through the API, which is far cheaper than clicking. Return the last view."""
    view = room.asked()
    while not view["result"] and not until(view):
        view = room.answer(view, pick([option["id"] for option in view["question"]["options"]]))
        assert view["step"] < 5_000
    return view
