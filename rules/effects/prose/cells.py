"""Parting a card's effect cell into its abilities, as a designer may write several on one line."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from rules.effects.phrases.lines import Always, Line, Resolves, WhenPlayed
from rules.effects.phrases.nouns import Noun
from rules.effects.syntax.parser import Entry, parts_of
from rules.effects.syntax.phrase import Spellings
from rules.kernel.cards.faces import Face
from rules.kernel.words import LANGUAGES, Wording

Read = Callable[[str], Line | None]

FIRST_MODE, NEXT_MODE = Wording("Choose one — • ", "以下から1つ選ぶ：・"), Wording("• ", "・")

# A word or two that stand before the text as a sentence, such as a trait: "Techie."
LABEL = re.compile(r"[A-Za-z-]+(?:,? \(?[A-Za-z-]+\)?)?\. +|[一-鿿ァ-ヺー・()（）]{1,12}。")

_MAX_STOPS = 12
_MAX_LENGTH = 2_000
_ENCLOSED = r'"[^"]*"|“[^”]*”|「[^」]*」|\([^)]*\)|（[^）]*）'
_STOP = re.compile(rf"{_ENCLOSED}|(?P<stop>\.\s+|。\s*)(?=[^\s(（•])")
# A card may call itself by one word of its name, where that could be no ordinary noun.
_NAME_PART = re.compile("[A-Z][a-z]{2,}|[ァ-ヺー]{2,}|(?<=[の・])[一-鿿]{2,}$")
_BEFORE_A_NAME = "".join(
    rf"(?<!{each})" for each in ("a ", "an ", "other ", "your ", "enemy ", "target ", "each ", "all ", "の")
)
_AFTER_A_NAME = r"(?='s |[,:.がはをの]| (?:\w+s|is|can|cannot|can't|and|to)\b|$)"
_BULLET = re.compile(r"\n\s*(?:[•●・▶*]|-(?= ))\s*")
_OPENING = re.compile(
    r"(?i)(?:when(?! you do)|whenever|at the|once|on play)\b|\w+:|【|[^。]*(?:時|とき|たび)[、：]"
)
_EITHER_TRIGGER = re.compile(
    r"(?i)(?P<first>when[^,:.]{1,80}|[^、。：]{1,40}?が[^、。：]{1,20}?)(?: or |、?または、?|、?か、)"
    r"(?P<second>[^,:.、。：]{1,60})(?P<rest>[,:、：].{1,400})$"
)
_REFERS_BACK = re.compile(r"(?i)(?:\w+ )?(?:it|that|those|they)\b|そ")


def lines_in(cell: str) -> list[str]:
    """Return a cell's lines. One that starts with a bullet is a mode of the line before."""
    return [line for line in _BULLET.sub(" • ", "\n".join(cell.splitlines())).split("\n") if line.strip()]


def ways_to_play(line: str, read: Read) -> list[str]:
    """Return the modes of a card that is used once as lines, if they have limits that no mode can have."""
    opening = next((each for each in (FIRST_MODE.en, FIRST_MODE.ja) if line.startswith(each)), "")
    return line.removeprefix(opening).split(" • ") if opening and read(line) is None else [line]


def about(line: str, face: Face, nouns: tuple[Entry, ...], read: Read) -> str:
    """Return a line in which "this" is the card that has it.

    A card may call itself by its name. "This event", on a card that is no event, is this card's event.
    """
    if (others := _other_types(nouns, face.type)) is not None:
        line = others.sub(lambda found: _owned(found[0]) if found["this"] else found[0], line)
    names = [name for whole in (face.name.en, face.name.ja) for name in (whole, whole.partition(", ")[0])]
    named = "|".join(re.escape(name) for name in names if name and name in line)
    parts = (each for whole in (face.name.en, face.name.ja) for each in _NAME_PART.findall(whole))
    short = "|".join(each for each in parts if each in line)
    if (named or short) and read(line) is None:
        this = "this card" if re.sub(f"{named}|{short}", "", line).isascii() else "このカード"
        either = "|".join(filter(None, (named, short and f"{_BEFORE_A_NAME}(?:{short}){_AFTER_A_NAME}")))
        pattern = rf"{_ENCLOSED}|(?<![A-Za-z])(?P<name>{either})(?![A-Za-z])"
        line = re.sub(pattern, lambda found: this if found["name"] else found[0], line)
    return line


def _owned(said: str) -> str:
    return f"{said[:4]} card's{said[4:]}" if said.isascii() else f"このカードの{said[2:]}"


@lru_cache(maxsize=256)
def _other_types(nouns: tuple[Entry, ...], type: str) -> re.Pattern[str] | None:
    """Return what finds "this" before a noun for some other type of card."""
    own, others = set[str](), set[str]()
    for noun in nouns:
        if isinstance(noun, Noun) and noun.type:
            (own if noun.type == type else others).update(_spellings(noun))
    said = "|".join(map(re.escape, sorted(others - own, key=len, reverse=True)))
    return re.compile(rf"(?i){_ENCLOSED}|(?P<this>\bthis |この)(?:{said})(?![a-z])") if said else None


def _spellings(noun: Noun) -> Iterator[str]:
    for language in LANGUAGES:
        first = parts_of(noun, language)[0]
        if isinstance(first, Spellings):
            yield from (" ".join(words) for words in first.accepted if words)


def abilities_in(line: str, read: Read) -> list[str]:
    """Return the abilities of a line. If it cannot be read, it is parted where a trigger seems to start."""
    stops = _stops(line)
    either = _EITHER_TRIGGER.match(line)
    if either and read(line) is None and (two := _both_triggers(either, read)):
        return two
    if not stops or read(line) is not None:
        return [line]
    if (parted := parts_that_read(line, read)) is not None:
        return parted
    label = LABEL.match(line)
    stops = stops[1:] if label else stops  # with its line, the editor can offer to leave it out
    starts = [0, *(at for at in stops if _OPENING.match(line, at) and not _REFERS_BACK.match(line, at))]
    return [line[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _both_triggers(found: re.Match[str], read: Read) -> list[str] | None:
    """Return "When this attacks or blocks, …" as two lines."""
    first, second, rest = found["first"], found["second"], found["rest"]
    if not first.isascii() and not first.endswith(("た", "る", "時", "とき")):  # 攻撃または防御したとき
        first += next(iter(re.findall("を?(?:した|する|された)(?:時|とき)$", second)), "")
    elif first.endswith(("た", "る")):
        first += "とき"
    if read(first + rest) is None:
        return None
    starts = [each.end() for each in re.finditer("[ が]", first)][:_MAX_STOPS]
    others = (first[:at] + second + rest for at in (0, *starts))
    return next(([first + rest, each] for each in others if _OPENING.match(each) and read(each)), None)


def _stops(line: str) -> list[int]:
    found = _STOP.finditer(line) if len(line) <= _MAX_LENGTH else ()
    return [each.end() for each in found if each["stop"]][:_MAX_STOPS]


def parts_that_read(line: str, read: Read, is_sure: bool = True) -> list[str] | None:
    """Return the line as abilities that each read, or None.

    "This cannot block." after a trigger may be one of its steps, so it is parted off only unless `is_sure`.
    """
    reached: dict[int, tuple[list[str], Line | None]] = {0: ([], None)}
    for end in [*_stops(line), len(line)]:
        for start, (parts, before) in list(reached.items()):
            part = line[start:end].strip()
            if (tree := read(part)) is not None and (
                before is None or _stands_alone(part, tree, before, is_sure)
            ):
                reached[end] = [*parts, part], tree
                break
    return reached[len(line)][0] if len(line) in reached else None


def _stands_alone(text: str, line: Line, before: Line, is_sure: bool) -> bool:
    if _REFERS_BACK.match(text):
        bodies = line.body, before.body
        return len({each.cards if isinstance(each, Always) else each for each in bodies}) == 1
    if isinstance(line.body, WhenPlayed):
        return bool(_OPENING.match(text))
    return isinstance(line.body, Resolves) or not isinstance(before.body, Resolves) or not is_sure
