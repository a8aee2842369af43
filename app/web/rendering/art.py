"""A picture for each card that has none, drawn from its key so that no two look alike."""

import re
from collections.abc import Callable
from hashlib import sha256
from math import cos, pi, sin
from random import Random
from urllib.parse import quote

_INK = "#1d1b2b"
_ONE_EMOJI = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|.(?:\u200d.|[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])*"
)


def art_url(key: str, motif: str = "emblem") -> str:
    """Return the URL of the picture that is generated for a card's key."""
    return f"/art/{motif}/{sha256(key.encode()).hexdigest()[:12]}.svg"


def picture_url(digest: str) -> str:
    """Return the URL of an uploaded picture. The digest is quoted, since it may come from a file."""
    return f"/pictures/{quote(digest, safe='')}"


def emoji_count(emoji: str) -> int:
    """Return how many pictures a string of emoji shows. Joined ones, skin tones and flags make one."""
    return len(_ONE_EMOJI.findall(emoji))


def picture(motif: str, seed: str) -> str:
    """Draw a generated picture as an SVG of 120 by 90. Raises `KeyError` for an unknown motif."""
    rng = Random(seed)
    hue = rng.randrange(360)
    high, low = _hsl(hue, 62, 80), _hsl(hue + 45, 58, 62)
    sky = f'<stop stop-color="{high}"/><stop offset="1" stop-color="{low}"/>'
    sun = _circle(rng.randrange(10, 110), rng.randrange(8, 40), rng.randrange(12, 30), "#ffffff55")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 90" preserveAspectRatio="xMidYMid slice">'
        f'<linearGradient id="s" x2="0" y2="1">{sky}</linearGradient>{_box(0, 0, 120, 90, "url(#s)")}'
        f"{sun}{MOTIFS[motif](rng, hue + rng.randrange(120, 240))}</svg>"
    )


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
    return f'{half}<g transform="matrix(-1 0 0 1 120 0)">{half}</g>'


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


MOTIFS: dict[str, Callable[[Random, int], str]] = {
    "figure": _figure,
    "beast": _beast,
    "place": _place,
    "burst": _burst,
    "device": _device,
    "emblem": _emblem,
}
