"""What holds for every page: the gate, the two languages, the rulebook."""

import re

import httpx2
import pytest

from app.resources import STATIC, TEMPLATES
from app.web.network import Adapter, Network, by_likelihood
from app.words import WORDS
from rules.catalog import find_game, ruled_game_ids
from tests.app.web.guest import Guest
from tests.serving import HOST_KEY, ROOT, Server


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.0.7", 200),
        ("[::1]:80", 200),
        ("tefuda.test", 200),
        ("evil.test", 403),
        ("a;b", 403),
    ],
)
def test_only_addresses_and_known_names_pass_as_the_host_header(server, host, status):
    assert server.http.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null"])
def test_another_sites_form_is_refused(server, origin):
    assert server.http.post("/rooms", data={"game": "negica"}, headers={"Origin": origin}).status_code == 403


def test_pages_carry_a_policy_and_a_cookie_that_scripts_cannot_read(server):
    headers = Guest(server).http.get("/").headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert headers["referrer-policy"] == "same-origin"
    assert re.fullmatch(r"device=[\w-]{24};.*HttpOnly; SameSite=Lax", headers["set-cookie"])


def test_nothing_is_loaded_from_the_internet():
    files = [
        path for folder in (TEMPLATES, STATIC) for path in folder.rglob("*.*") if "vendor" not in path.parts
    ]
    urls = {url for path in files for url in re.findall(r"https?://[\w.]+", path.read_text("utf-8"))}
    assert urls == {"http://www.w3.org"}  # the SVG namespace, which is never fetched


def test_the_language_follows_the_browser_until_one_is_picked(server):
    guest = Guest(server)
    guest.http.headers["Accept-Language"] = "fr, ja-JP;q=0.8, en;q=0.5"
    assert guest.page("/").html["lang"] == "ja"
    guest.page("/?lang=en")
    assert guest.page("/").html["lang"] == "en"


def test_every_word_that_the_app_uses_exists_with_the_same_blanks_in_both_languages():
    pages = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    source = "".join(path.read_text("utf-8") for path in (ROOT / "app").rglob("*.py"))
    used = set(re.findall(r"""\bt\(["']([\w.]*[a-z])["']""", pages))
    used |= {f"refusal.{key}" for key in re.findall(r'\bproblem\(\s*"(\w+)"', source)}
    assert len(used) > 100 and used - WORDS.keys() == set()
    for key, wording in WORDS.items():
        assert set(re.findall(r"\{(\w+)", wording.en)) == set(re.findall(r"\{(\w+)", wording.ja)), key


@pytest.mark.parametrize("game", ruled_game_ids())
@pytest.mark.parametrize(("language", "mark"), [("en", "*Ruling:*"), ("ja", "*裁定：*")])
def test_the_rulebook_anchors_each_rule_and_marks_each_ruling(server, game, language, mark):
    page, ruleset = Guest(server).page(f"/games/{game}/rules?lang={language}"), find_game(game)
    assert tuple(rule["id"] for rule in page.select(".rule")) == ruleset.rules
    ruled = re.findall(rf"^- \*\*(\w+)\*\*.*{re.escape(mark)}", ruleset.rulebook(language), re.MULTILINE)
    assert [rule["id"] for rule in page.select(".rule:has(.ruling)")] == ruled


@pytest.mark.parametrize(
    "path",
    [
        "/nope",
        "/r/NOPE",
        "/games/nope/rules",
        "/games/negica/rules/N99",
        "/art/nope/1.svg",
        "/r/{code}/replay?step=99999",
        "/r/{code}/replay?eyes=5",
        "/r/{code}/pile?zone=attic&holder=0",
    ],
)
def test_what_does_not_exist_gets_a_page_that_says_so(server, path):
    room = server.deal()
    room.act(0, "r", "concede")
    response = server.http.get(path.format(code=room.code))
    assert response.status_code == 404 and 'class="problem"' in response.text


def test_a_replay_shows_one_seats_hand_or_all(server):
    room = server.deal()
    room.act(0, "r", "concede")
    hands = {
        eyes: [
            hand["id"] for hand in Guest(server).page(f"/r/{room.code}/replay?eyes={eyes}").select(".hand")
        ]
        for eyes in ("all", "1", "spectator")
    }
    assert hands == {"all": ["hand-0", "hand-1"], "1": ["hand-1"], "spectator": []}


def test_the_likeliest_adapter_is_a_real_one_on_a_private_network():
    found = {"lo": "127.0.0.1", "eth0": "169.254.3.3", "docker0": "172.17.0.1", "wlan0": "10.1.2.3"}
    ranked = by_likelihood(Adapter(*each) for each in found.items())
    assert [each.name for each in ranked] == ["wlan0", "docker0", "eth0"]
    assert Network("192.168.1.5", 80).lan_url() == "http://192.168.1.5:80"


def test_the_connect_page_gives_advice_until_another_device_arrives(tmp_path):
    with Server(tmp_path / "data") as server:
        host = Guest(server)
        host.http.get(f"/host?key={HOST_KEY}")
        host.make_room()
        before = host.page("/connect").text
        assert "cannot join yet" in before and not host.page("/connect").select(".qr")
        assert all(topic in before for topic in ("No other device", "firewall", "Guest Wi-Fi", "hotspot"))
        for page in (host.page("/connect"), host.page("/"), host.page()):
            assert not re.search(f"localhost|127\\.0\\.0\\.1|{HOST_KEY}", str(page))

        elsewhere = httpx2.HTTPTransport(local_address="127.0.0.2")
        with httpx2.Client(transport=elsewhere, trust_env=False) as phone:
            phone.get(server.url)

        after = host.page("/connect").text
        assert "1 other device has arrived" in after and "firewall" not in after
