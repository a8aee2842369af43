"""A picture for each card that has none: a subject that its name calls for, in its game's setting.

A motif is a subject, perhaps with a setting and a colour after it, as in `vault.neon` or `oni.ink.red`.
"""

import re
import tomllib
from collections.abc import Callable
from hashlib import sha256
from itertools import product
from math import cos, pi, sin
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import quote

import msgspec

_INK = "#1d1b2b"
_ONE_EMOJI = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|.(?:\u200d.|[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])*"
)
_PALETTE = (0, 18, 36, 172, 195, 215, 265, 335)
_HUES = {"red": 2, "orange": 28, "yellow": 50, "green": 130, "blue": 215, "purple": 280}
_COLOUR_WORDS = {**{id: id for id in _HUES}, "赤": "red", "黄": "yellow", "緑": "green", "青": "blue"}


class _Subject(msgspec.Struct):
    """A drawing in `subjects.toml`, which describes the fields."""

    words: str
    parts: list[str]
    kind: str = "thing"
    hue: int | None = None


_SUBJECTS = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("subjects.toml").read_text("utf-8")), dict[str, _Subject]
)
_SUBJECT_WORDS = {word: id for id, subject in _SUBJECTS.items() for word in subject.words.split()}
_KIND_WORDS = {
    word: kind
    for kind, words in {
        "figure": "character hero unit ally person role minion follower worker キャラ ユニット 人物",
        "beast": "creature monster beast animal enemy クリーチャー モンスター 獣",
        "place": "land location place building site village market house victory 土地 場所 建物 村",
        "device": "item equipment artifact relic weapon アイテム 装備 道具",
        "burst": "spell event action instant sorcery trick trap 呪文 魔法 イベント アクション",
    }.items()
    for word in words.split()
}
_PERSON = re.compile(r"(?:man|ist|ress|rter|[knpr]er|tor|[者士師人])$")  # as trades are named
_SUITED_KINDS = {  # of subject, by what the game usually draws for a card
    "figure": ("figure",),
    "beast": ("beast",),
    "robot": (),
    "device": ("thing",),
    "place": ("thing", "beast"),
}


def _called_for(text: str, words: dict[str, str]) -> list[str]:
    """Return what the words of a text stand for. The last comes first, since it says what a thing is."""
    text = text.casefold()[:200]
    found = [
        (each.end(), len(word), words[word])
        for each in re.finditer(r"[a-zé]+", text)
        for word in (each[0], each[0].removesuffix("s"))
        if word in words
    ]
    if not text.isascii():  # Japanese has no spaces
        japanese = (word for word in words if not word.isascii() and word in text)
        found += [(text.rindex(word) + len(word), len(word), words[word]) for word in japanese]
    return [id for *_, id in sorted(found, reverse=True)]


def motif_of(name: str, type: str = "", usual: str = "", setting: str = "day") -> str:
    """Return the motif for a card with this name and type.

    `usual` is what the game draws for such a card. It keeps a person from being drawn as a thing in their
    name, and stands if the name calls for nothing.
    """
    suited = _SUITED_KINDS.get(usual, ("figure", "beast", "thing"))
    named = [id for text in (name, type) for id in _called_for(text, _SUBJECT_WORDS)]
    subjects = [id for id in named if _SUBJECTS[id].kind in suited]
    if not usual and _PERSON.search(name) and not _called_for(name, _SUBJECT_WORDS):
        subjects.insert(0, "figure")
    subjects += [usual] if usual else _called_for(f"{name} {type}", _KIND_WORDS)
    return ".".join([(subjects or ["emblem"])[0], setting, *_called_for(name, _COLOUR_WORDS)[:1]])


def art_url(key: str, motif: str = "emblem") -> str:
    """Return the URL of the picture that is generated for a card's key."""
    return f"/art/{motif}/{sha256(key.encode()).hexdigest()[:12]}.svg"


def cover_url(name: str, motif: str = "") -> str:
    """Return the URL of a game's picture: its own `motif` if that is one, or else what its name calls for."""
    return art_url(name, motif if motif in MOTIFS else motif_of(name).replace("emblem", "cards"))


def picture_url(digest: str) -> str:
    """Return the URL of an uploaded picture. The digest is quoted, since it may come from a file."""
    return f"/pictures/{quote(digest, safe='')}"


def emoji_count(emoji: str) -> int:
    """Return how many pictures a string of emoji shows. Joined ones, skin tones and flags make one."""
    return len(_ONE_EMOJI.findall(emoji))


def picture(motif: str, seed: str) -> str:
    """Draw one of the `MOTIFS` as an SVG of 120 by 90."""
    subject, setting, colour, *_ = *motif.split("."), "", ""
    scene, rng = _SETTINGS[setting or "day"], Random(seed)
    sky_hue, own = rng.randrange(*scene.hues), _SUBJECTS.get(subject)
    usual_hue = rng.choice(_PALETTE) if own is None or own.hue is None else own.hue
    hue = _HUES.get(colour, usual_hue + rng.randrange(-12, 13))
    high, low = _hsl(sky_hue, *scene.high), _hsl(sky_hue + 40, *scene.low)
    sky = f'<stop stop-color="{high}"/><stop offset="1" stop-color="{low}"/>'
    if subject == "place" and setting == "neon":  # where no house has an awning
        own = _SUBJECTS["city"]
    drawn = _KINDS[subject](rng, hue) if own is None else _drawing(own, rng, hue)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 90" preserveAspectRatio="xMidYMid slice">'
        f'<linearGradient id="s" x2="0" y2="1">{sky}</linearGradient>{_box(0, 0, 120, 90, "url(#s)")}'
        f"{scene.backdrop(rng, sky_hue)}{drawn}</svg>"
    )


def _drawing(subject: _Subject, rng: Random, hue: int) -> str:
    colours = {
        "m": _hsl(hue, 66, rng.randrange(44, 68)),
        "d": _hsl(hue, 42, 25),
        "l": _hsl(hue + 20, 75, 91),
        "g": _hsl(rng.choice([48, 48, 175]), 95, 66),
        "k": _INK,
    }
    drawn = _figure(rng, hue) if subject.kind == "figure" else ""
    for part in subject.parts:
        style, _, outline = part.partition(" ")
        colour = colours[style[0].lower()]
        if style[0].isupper():
            shape = _line(outline, colour, 3)
        elif outline.startswith("M"):
            shape = _shape(outline, colour)
        else:
            x, y, radius = map(float, outline.split())
            shape = _circle(x, y, radius, colour)
        drawn += _mirrored(shape) if style.endswith("|") else shape
    if subject.kind != "beast":
        return drawn
    # A set may have many of one beast, so each gets a pose and a mark of its own.
    mark = _star(rng.randrange(2, 6), 6, rng.randrange(2, 5), 0, _hsl(rng.choice(_PALETTE), 90, 72))
    pose = f"translate({rng.randrange(-9, 10)} 0) rotate({rng.randrange(-14, 15)} 60 60)"
    return f'<g transform="{pose}">{drawn}<g transform="translate(0 -13)">{mark}</g></g>'


def _hsl(hue: float, saturation: int, light: int) -> str:
    return f"hsl({hue % 360:.0f},{saturation}%,{light}%)"


def _circle(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}"/>'


def _box(x: float, y: float, width: float, height: float, fill: str, corner: int = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}"/>'


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _line(path: str, colour: str = _INK, width: float = 1.6) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _mirrored(half: str) -> str:
    return f'{half}<g transform="matrix(-1 0 0 1 119.7 0)">{half}</g>'


def _star(points: int, outer: float, inner: float, turn: float, fill: str) -> str:
    corners = [(turn + pi * n / points, inner if n % 2 else outer) for n in range(2 * points)]
    return _shape(
        "M" + "L".join(f"{60 + r * sin(a):.1f} {45 - r * cos(a):.1f}" for a, r in corners) + "z", fill
    )


def _figure(rng: Random, hue: int) -> str:
    hair, skin = _hsl(rng.randrange(360), 38, rng.randrange(16, 46)), _hsl(26, 58, rng.randrange(58, 88))
    behind = [
        "",
        _box(39, 26, 42, 44, hair, 14),
        _mirrored(_circle(37, 30, 9, hair)),
        _circle(60, 15, 9, hair),
    ]
    fringes = [
        "M41 42q-2-24 19-24t19 24q-8-6-12-15-8 12-26 15z",
        "M41 40l-3-18 9 2 3-11 9 7 8-8 4 10 11-1-3 19-7-9H48z",
        "M41 38q0-20 19-20t19 20l-6-4H47z",
        "M40 36q2-19 20-19t20 17h9v3H40z",
    ]
    eyes = [
        _circle(53, 44, 2, _INK),
        _line("M50 45q3-4 6 0"),
        _line("M50 41l6 2") + _circle(53, 45, 1.6, _INK),
    ]
    glasses = _mirrored(_line("M48 41h10v7H48zm10 2h2", _INK, 1.1)) if rng.random() < 0.25 else ""
    collar = rng.choice(["M50 64l10 14 10-14z", "M46 65l14 7-8 7zm28 0l-14 7 8 7z", "M57 66h6l2 24H55z"])
    return (
        rng.choice(behind)
        + _shape("M26 90q2-27 34-27t34 27z", _hsl(hue, 48, 38))
        + _shape(collar, _hsl(hue + 60, 70, 82))
        + _circle(60, 43, 18, skin)
        + _shape(rng.choice(fringes), hair)
        + _mirrored(rng.choice(eyes))
        + glasses
        + _line(rng.choice(["M55 52q5 5 10 0", "M56 54h8", "M55 53q6 2 10-2"]))
    )


def _beast(rng: Random, hue: int) -> str:
    hide, pale, wide = _hsl(hue, 45, rng.randrange(24, 48)), _hsl(hue + 30, 70, 86), rng.randrange(22, 32)
    ears = ["M38 38L32 6l24 20z", "M44 30Q24 26 26 6q10 14 26 16z", "M38 44L12 30l26 2z", "M48 28l2-22 9 20z"]
    eyes = [_shape("M43 41l13 6q-10 5-13-6z", pale), _circle(49, 45, 6, pale) + _circle(50, 45, 2.6, _INK)]
    face = (
        _mirrored(rng.choice(eyes))
        if rng.random() < 0.85
        else _circle(60, 43, 10, pale) + _circle(60, 43, 4, _INK)
    )
    fangs = rng.choice(["M50 60l3 9 3-9z", "M48 66l3-10 4 10z", "M60 54l-6 5 6 11z", "M46 60h14v4H49z"])
    return (
        _shape("M24 90q6-26 36-26t36 26z", _hsl(hue, 40, 20))
        + _mirrored(_shape(rng.choice(ears), rng.choice([hide, pale])))
        + _box(60 - wide, 22, 2 * wide, 54, hide, rng.randrange(14, 30))
        + face
        + _mirrored(_shape(fangs, pale))
    )


def _place(rng: Random, hue: int) -> str:
    skyline = "".join(_box(x, rng.randrange(26, 60), 19, 70, "#1d1b2b30") for x in range(-4, 120, 21))
    wall, roof, half = _hsl(hue, 35, 90), _hsl(hue, 62, 44), rng.randrange(26, 40)
    left, top = 60 - half, rng.randrange(34, 46)
    roofs = [
        f"M{left - 7} {top}L60 {top - 24}L{67 + half} {top}z",
        f"M{left - 6} {top}l9-16h{2 * half - 6}l9 16z",
        f"M{left} {top}a{half} 24 0 0 1 {2 * half} 0z",
    ]
    count = rng.randrange(2, 5)
    gap = 2 * half / count
    windows = "".join(
        _box(round(left + gap * n + 4), top + 9, round(gap - 8), 16, _INK, 2) for n in range(count)
    )
    awning = "".join(_circle(left + 4 + n, top, 4, roof) for n in range(0, 2 * half - 4, 8))
    building = _box(left, top, 2 * half, 50, wall) + _shape(rng.choice(roofs), roof) + awning + windows
    return skyline + building + _box(0, 78, 120, 12, _hsl(hue, 30, 28))


def _burst(rng: Random, hue: int) -> str:
    points, turn = rng.randrange(5, 13), rng.random()
    return (
        _star(points, 80, 22, turn, "#ffffff44")
        + _star(points, 40, rng.randrange(14, 28), turn + 0.3, _hsl(hue, 70, 42))
        + _star(rng.randrange(3, 7), 20, rng.randrange(6, 14), turn, _hsl(hue + 50, 90, 84))
    )


def _device(rng: Random, hue: int) -> str:
    metal, glow = _hsl(hue, 22, 26), _hsl(hue + 40, 95, 68)
    wires = "".join(
        _line(f"M0 {y}h{rng.randrange(10, 30)}l9 {rng.choice([-9, 9])}H60", glow) for y in (25, 45, 65)
    )
    width, height = rng.randrange(36, 70, 2), rng.randrange(28, 56, 2)
    body = _box(60 - width / 2, 45 - height / 2, width, height, metal, rng.randrange(2, 16))
    return _mirrored(wires) + body + _star(rng.randrange(2, 7), 12, rng.randrange(5, 12), 0, glow)


def _emblem(rng: Random, hue: int) -> str:
    points = rng.randrange(3, 9)
    return (
        _circle(60, 45, 36, "#ffffff55")
        + _star(points, 35, rng.randrange(16, 34), 0, _hsl(hue, 52, 32))
        + _star(points, 22, rng.randrange(7, 20), pi / points, _hsl(hue + 40, 80, 80))
        + _circle(60, 45, rng.randrange(3, 9), _INK)
    )


def _sun(rng: Random, hue: int) -> str:
    return _circle(rng.randrange(10, 110), rng.randrange(8, 40), rng.randrange(12, 30), "#ffffff55")


def _bunting(rng: Random, hue: int) -> str:
    flags = (_shape(f"M{x} 0h14l-7 13z", _hsl(hue + 4 * x, 75, 62)) for x in range(0, 120, 15))
    return _sun(rng, hue) + "".join(flags)


def _night_city(rng: Random, hue: int) -> str:
    tops = {x: rng.randrange(8, 56) for x in range(-4, 120, 16)}
    return "".join(
        _box(x, top, 14, 90, "#0b0a1e70") + _line(f"M{x + 4} {top + 6}v12", _hsl(hue + 3 * x, 95, 68), 1.2)
        for x, top in tops.items()
    )


def _stars(rng: Random, hue: int) -> str:
    rings = "".join(_circle(60, 45, radius, "#ffffff1c") for radius in (58, 46, 34))
    return rings + "".join(_circle(rng.randrange(120), rng.randrange(90), 0.9, "#fff") for _ in range(16))


def _moon_and_mist(rng: Random, hue: int) -> str:
    moon = _circle(rng.choice([24, 96]), rng.randrange(14, 30), 19, "#fdf3d0")
    return moon + "".join(_box(rng.randrange(-30, 80), y, 70, 7, "#ffffff50", 4) for y in (30, 52, 72))


def _frame(rng: Random, hue: int) -> str:
    return _star(16, 70, 44, rng.random(), "#ffffff50")


class _Setting(NamedTuple):
    """What lies behind a subject: the sky's range of hues, its saturation and light, and a backdrop."""

    hues: tuple[int, int]
    high: tuple[int, int]
    low: tuple[int, int]
    backdrop: Callable[[Random, int], str]


_SETTINGS = {
    "day": _Setting((0, 360), (62, 80), (58, 62), _sun),
    "festival": _Setting((0, 360), (75, 86), (70, 72), _bunting),
    "neon": _Setting((190, 300), (60, 24), (75, 52), _night_city),
    "space": _Setting((190, 270), (55, 26), (50, 52), _stars),
    "ink": _Setting((200, 330), (32, 42), (40, 68), _moon_and_mist),
    "paper": _Setting((10, 50), (55, 84), (35, 70), _frame),
}
_KINDS: dict[str, Callable[[Random, int], str]] = {
    "figure": _figure,
    "person": _figure,  # which, unlike a figure, gives way to a thing in the name
    "beast": _beast,
    "place": _place,
    "burst": _burst,
    "device": _device,
    "emblem": _emblem,
}
MOTIFS = frozenset(
    ".".join(parts[:length])
    for parts in product([*_SUBJECTS, *_KINDS], _SETTINGS, _HUES)
    for length in (1, 2, 3)
)
