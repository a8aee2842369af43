"""Reading a deck list with no set to go by: each line by its shape alone."""

import re
import unicodedata
from collections.abc import Container, Sequence

from rules.kernel.faces import Face, plain
from rules.kernel.words import Wording

_MAX_LINE = 200
_SIZE = re.compile(r"\s*(?:[(\[【]\s*\d+[^()\[\]]{0,12}[)\]】]|:\s*\d+枚?)?:?$")
_COUNT_FIRST = re.compile(r"SB:|[x×]?\d+\s*[x×枚]?\s", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(\D.*?)\s+(\d{1,3})")
_COUNTED = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<count>\d{1,3})\s*(?:[x×*]|枚)\s+(?P<name>.+)",
        r"(?P<name>.+?)(?:\s+x|\s*×|\s*[,;])\s*(?P<count>\d{1,3})枚?",
        r"(?P<name>.+?)\s*(?P<count>\d{1,3})枚",
        r"[x×]?(?P<count>\d{1,3})(?:\.0+)?(?:\s*[×,;枚]\s*|\s+|(?=[《「]))(?P<name>.+)",
    )
]
_TAIL = re.compile(r"(\s+\([A-Z0-9]{2,6}\)\s+\d[\da-z-]{0,5}|\s*\[\w+:\w+\]|\s(#\D|//).*|\s*[•●○★☆])++$")


def guess_lines(
    typed: Sequence[str], lines: Sequence[str], rows: Sequence[int], headings: Container[str]
) -> dict[int, str | tuple[Face, int, bool]]:
    """For each of `rows`, a heading's title, or a card with its count and whether one was given.

    `lines` are the `typed` ones in one width. A line with no count and no mark of a heading is one
    only at the top, in capitals or after a gap, and then only if counted cards follow it.
    """
    rows = [at for at in rows if len(lines[at]) <= _MAX_LINE]
    titles = {at: title for at in rows if (title := _title(lines[at], headings))}
    rest = [at for at in rows if at not in titles]
    number_last = _counts_come_last([lines[at] for at in rest])
    cards = {at: _card(typed[at], lines[at], number_last) for at in rest}
    found: dict[int, str | tuple[Face, int, bool]] = dict(titles)
    faces: dict[str, Face] = {}
    for at, following in zip(rows, [*rows[1:], None], strict=False):
        name, count = cards.get(at, ("", ""))
        leads = following in cards and bool(cards[following][1])
        if at == rows[0] and following is not None:
            leads = leads or following in titles or not lines[at + 1]
        if name and not count and leads and (at == rows[0] or not lines[at - 1] or lines[at].isupper()):
            found[at] = lines[at]
        elif name:
            face = faces.setdefault(plain(name), Face(name, Wording(name, name), ""))
            found[at] = face, int(count or 1), bool(count)
    return found


def _title(line: str, headings: Container[str]) -> str:
    """Of a line that is marked as a heading: "Creatures (9)", "Lands:", "【魔法】"."""
    title = _SIZE.sub("", line.lstrip("#/■◆ "), count=1)
    title = wrapped[1] if (wrapped := re.fullmatch(r"[\[【]([^\[【]+)[\]】]", title)) else title
    marked = title != line and not _COUNT_FIRST.match(line)
    return title if marked or plain(title) in headings else ""


def _counts_come_last(lines: Sequence[str]) -> bool:
    """Whether "Imp 4" is four: if nearly every line ends in a number, and not as "Room 1", "Room 2" do."""
    names = [found[1] for line in lines if (found := _NUMBER_LAST.fullmatch(line))]
    return 4 * len(names) >= 3 * len(lines) and 2 * len(set(names)) > len(names)


def _card(typed: str, line: str, number_last: bool) -> tuple[str, str]:
    """A name as its list spells it, and its count if it has one. "Unit 2.0" and "Scout (V)" stay whole."""
    text = _TAIL.sub("", re.sub(r"^(SB:)?\s*(- |[・•] ?)?", "", line))
    cells = [unicodedata.normalize("NFKC", cell).strip('" ') for cell in typed.strip().split("\t")]
    if (
        len(cells) == 2
        and (whole := re.fullmatch(r"(\d{1,3})(\.0+)?", cells[1]))
        and not cells[0].isdecimal()
    ):
        text = f"{whole[1]}x {cells[0]}"
    found = next(filter(None, (form.fullmatch(text) for form in _COUNTED)), None)
    name, count = (found["name"], found["count"]) if found else (text, "")
    if not found and number_last and (last := _NUMBER_LAST.fullmatch(text)):
        name, count = last.groups()
    name = _TAIL.sub("", name).strip()
    name = wrapped[1] if (wrapped := re.fullmatch(r'[《「"]([^《「"]+)[》」"]', name)) else name
    spelled = " ".join(typed.split())
    spans = (spelled[at : at + len(name)] for at in range(min(len(spelled), _MAX_LINE)))
    return next((span for span in spans if unicodedata.normalize("NFKC", span) == name), name), count
