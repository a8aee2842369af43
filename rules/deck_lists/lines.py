"""The ways in which one line of a deck list can give a card and its count."""

import re
from itertools import islice
from typing import Literal, NamedTuple

MAX_LINE = 200
_MAX_CUTS = 6

# Where a line has its count: "4x Imp", "Imp x4", "4 Imp", "Imp (4)", "Imp 4", "4Imp", or nowhere.
# A "noted" number stands in a bracket among words that we do not know, as in "Imp (4 Stück)".
Form = Literal["marked first", "marked last", "first", "size", "last", "noted", "joined", "none"]
COUNTED = ("marked first", "marked last", "first")  # whatever the other lines are like

_N = r"(?P<count>[0-9]{1,6})(?:\.0+)?"
_SMALL = r"(?P<count>[1-9][0-9]{0,2}|0)(?:\.0+)?"
_NAME = r"(?P<name>\S.*?)"
_NOTE = r"(?:\s*[(\[].*)?"
_WORDS = r"[^0-9()\[\]]{0,12}"
_PATTERNS: tuple[tuple[Form, str], ...] = (
    ("marked first", rf"{_N}(?:[xX]|\s?[×*枚]|\sx\s|\s?(?=[《「]))\s*{_NAME}"),
    ("marked first", rf'"?{_N}"?\s?(?:[;\t]|[,:](?![0-9])|\s[-–]\s)\s*{_NAME}'),
    ("marked first", rf"(?:[xX×]|[(\[][xX×]?){_N}(?:[xX×]?[)\]]\s?|\s){_NAME}"),
    ("marked last", rf"{_NAME}(?:(?<![A-Za-z0-9])[xX]|[×*])\s?{_SMALL}枚?{_NOTE}"),
    ("marked last", rf"{_NAME}\s?[(\[](?=[xX×]|[0-9]+[xX×枚])[xX×]?{_SMALL}[xX×枚]?[)\]]"),
    ("marked last", rf"{_NAME}\s?[(\[]?(?<![^\s(\[]){_SMALL}\s?(?i:cop(?:y|ies)|pcs|枚)[)\]]?"),
    ("marked last", rf"{_NAME}(?:[\s:…]*(?=[0-9]+枚)|\s(?=[0-9]+[xX×])){_SMALL}[xX×枚]{_NOTE}"),
    ("marked last", rf'{_NAME}(?:\s?[,;、\t]|\s[-–=]\s)\s?"?{_SMALL}"?'),
    ("first", rf"{_N}\.?\s{_NAME}"),
    ("size", rf"{_NAME}\s?(?:[(\[【]\s?|:\s?(?=[0-9]+$)){_SMALL}(?:\s?[)\]】]|$)"),
    ("last", rf"{_NAME}\s{_SMALL}"),
    (
        "noted",
        rf"{_NAME}\s?[(\[](?:{_WORDS}[\s:]|(?=[0-9]+[^0-9)\]]))(?P<count>[1-9][0-9]?)(?![A-Z]){_WORDS}[)\]]",
    ),
    ("joined", rf"[xX×]?{_N}(?:\s?[xX]\s?)?(?P<name>\D.*)"),
    ("joined", rf"{_N}\s?[xX]\s?{_NAME}"),
    ("joined", rf"{_NAME}\s?[xX:,;\s]\s?{_N}"),
)
_FORMS = [(form, re.compile(pattern)) for form, pattern in _PATTERNS]
# What deck builders add to a name, and no name has: "(SET) 12", "[SET:251]", "*F*", "|SET|1", "#tag", "•••".
_PRINTING = re.compile(
    r"(?:\s\((?:[A-Z0-9_]{2,8}|[a-z0-9]{2,6})\)\s?(?![xX][0-9]|[0-9]+[xX枚])[\w-]{0,6}[0-9][\w★-]{0,3}(?!\S)|\s?\[\w+[:#][\w*-]+\]"
    r"|\s\*\w+\*|(?<=\S)\||\s#(?![0-9])|\s\^\w).*|\s?(?<![•●○★☆])[•●○★☆]++$|[,;]+$"
)
_LEADING_PRINTING = re.compile(r"\[(?:[A-Z0-9_]{0,6}|\w+[:#][^\[\]]*)\]\s(?=\S)")
# What may be either: "(SET)", "[Ramp]" and "SET 12" look like codes, and "(Core Set)" less so.
_CODE = re.compile(
    r"(?:\s\((?=[0-9]*[A-Za-z])(?:[A-Z0-9]{3,5}|[a-z0-9]{1,3}[0-9])\)|\s?\[(?![0-9]+\])[^\[\]]*\](?:\s\(F\))?"
    r"|\s<[^<>]*>|\s[A-Z][A-Z-]{1,5}\s[A-Z]{0,2}[0-9]{1,3})++$"
)
_WORD_AND_NUMBER = re.compile(r"\s\S+\s[A-Z]{0,4}[0-9]{1,3}[a-z]?$")
_SMALL_NOTE = re.compile(r"\s//\s?[a-z].*")
_BRACKET = re.compile(r"\s?\([^()]{2,}\)$")
_ANY_TAIL = re.compile(r"\s?(?:\((?![0-9]+\))[^()]*\)\s?(?:[0-9][\w-]*)?|\[[^\[\]]*\]|\s(?:#|//).*|\*+)$")
_QUOTED = re.compile(r'"(.+)"|《([^《]+)》|「([^「]+)」|【([^【]+)】|\*\*(.+)\*\*|\[\[(.+)\]\]')
# Between the cards of one line, by where they have their counts. A name may have a comma too.
_BETWEEN_CARDS = {
    ("marked first", "first"): re.compile(r"(?:[;、]|,(?=\s)|(?<![0-9]),|\s/)\s?(?=[0-9]{1,2}[xX×枚\s])"),
    ("marked last",): re.compile(r"(?<=[0-9枚)])(?:[,;、]|\s/\s)\s?(?=[^0-9\s])"),
}
_MAX_ON_A_LINE = 200
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("✕✖｢｣･", "××「」・")


class Shape(NamedTuple):
    """One way to read a line. `name` is as typed, with any tail."""

    form: Form
    count: int  # type: ignore[assignment]
    name: str


def narrow(text: str) -> str:
    """The text with full-width letters, digits and signs as ASCII. Each character keeps its place."""
    return text if text.isascii() else text.translate(_NARROW)


def shapes(text: str) -> list[Shape]:
    """Each way to part a line into a count and a name, the likelier first. The last is the whole line."""
    if not re.search(r"\d", text):
        return [Shape("none", 1, text)]
    found = []
    trimmed = _cut(_PRINTING, text)
    for form, pattern in _FORMS:
        for each in dict.fromkeys([trimmed] if form in ("size", "last") else [text, trimmed]):
            if match := pattern.fullmatch(narrow(each)):
                found.append(Shape(form, int(match["count"]), each[slice(*match.span("name"))]))
                break
    return [*found, Shape("none", 1, text)]


def several_cards(text: str) -> list[str]:
    """The parts of a line such as "Imp x4, Elf x2", each with its count. Any other line has none."""
    for forms, between in _BETWEEN_CARDS.items():
        cuts = [at for found in islice(between.finditer(narrow(text)), _MAX_ON_A_LINE) for at in found.span()]
        parts = [
            text[start:end].strip() for start, end in zip([0, *cuts[1::2]], [*cuts[::2], None], strict=True)
        ]
        is_in_note = any(re.search(r"\s#|\s//\s?[a-z]|[(\[][^()\[\]]*$", narrow(each)) for each in parts[:-1])
        if cuts and not is_in_note and all(shapes(each[:MAX_LINE])[0].form in forms for each in parts):
            return parts
    return []


def _cut(tail: re.Pattern[str], text: str) -> str:
    found = tail.search(narrow(text), 1)
    return text[: found.start()].rstrip() if found else text


def unquoted(name: str) -> str | None:
    """What stands between quotation marks, which is a name to the letter."""
    found = _QUOTED.fullmatch(name)
    return (found[found.lastindex or 0].strip() or None) if found else None


def without_printing(name: str) -> str:
    """Return a name without what deck builders add for its printing, such as "(SET) 12"."""
    leading = _LEADING_PRINTING.match(name)
    return _cut(_PRINTING, name[leading.end() :] if leading else name)


def without_code(name: str) -> str:
    """Return a name without what may be a code, such as "(SET)".

    Also without a note after "//", which unlike the second half of a name has no capital.
    """
    return _cut(_CODE, _cut(_SMALL_NOTE, name) if name[:1].isupper() else name)


def without_numbered_word(name: str) -> str:
    """Return a name without its last word and number, which may be a set's name and a card's place in it."""
    return _cut(_WORD_AND_NUMBER, name)


def without_bracket(name: str) -> str:
    """Return a name without the bracket at its end."""
    return _cut(_BRACKET, name)


def shortenings(text: str) -> list[str]:
    """The text, and then with ever more of what may be a tail cut off."""
    found = [text]
    for each in islice(found, _MAX_CUTS):
        cuts = (_cut(_ANY_TAIL, each), without_printing(each), without_code(each), unquoted(each) or each)
        found += [cut for cut in dict.fromkeys(cuts) if cut not in found]
    return sorted(found, key=len, reverse=True)


def card_line(count: int, name: str, tag: str = "") -> str:
    """A line that reads as this card with no set to go by, and raises no doubt."""
    is_plain = (
        len(shapes(name)) == 1
        and len(shortenings(re.sub(r" // (?![a-z])", " ", name))) == 1
        and not re.match(r"[Xx]\s|[\W\d]|(?i:cards?|influence)\b", name)
    )
    if tag:
        return f'{count}x "{name}" [{tag}]'
    return f"{count}x {name}" if is_plain else f'{count}x "{name}"'
