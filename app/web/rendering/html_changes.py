"""Finds the parts of a fragment that have changed since it was last sent. It needs no help from a template.

A part is a `div` or another container with an id. It is sent if its own markup has changed, with an empty
`data-same` element in place of each part inside it that has not. `static/connection.js` leaves those alone.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

_CONTAINERS = "div|section|ol|ul|details|nav|aside|header|footer"  # whose end tags cannot be left out
_TAG = re.compile(
    rf"<(?:/(?P<end>{_CONTAINERS})\s*>"
    rf'|(?P<start>{_CONTAINERS})(?=[\s>])(?:[^>]*?\sid="(?P<id>[^"]+)")?'
    r"|template[\s>].*?</template>|!--.*?-->)",
    re.DOTALL,
)
_CONTROL = " data-option="  # docs/api.md promises a program all of these in every push


class _Part(Struct, gc=False):
    """What is remembered of a part: digests of all its markup and of its `own`, and the parts inside it."""

    tag: str
    length: int
    digest: int | None
    own: int
    parts: dict[str, "_Part"]

    def ids(self) -> Iterator[str]:
        yield from self.parts
        for part in self.parts.values():
            if part.parts:
                yield from part.ids()


class _Unsplittable(Exception):
    """The tags do not nest, or two parts have one id."""


class HtmlChanges:
    """Remembers one fragment as one page has it."""

    def __init__(self) -> None:
        self._last: _Part | None = None

    def since_last(self, html: str, *, with_root: bool = False) -> str:
        """Return the out-of-band swaps that bring the page up to this HTML, or "" if it is the same.

        `with_root` sends the outermost element in any case. Markup that cannot be split is sent whole.
        """
        html, last, swaps = str.strip(html), self._last, list[str]()
        try:
            first = _TAG.match(html)
            if first is None or not first["id"]:
                raise _Unsplittable
            self._last, root = _compare(html, first, last, swaps, with_root)
            ids = list(self._last.ids())
            if self._last.length != len(html) or len(set(ids)) != len(ids):
                raise _Unsplittable
        except _Unsplittable:
            self._last = None
            return out_of_band(html)
        return "".join(map(out_of_band, [root, *swaps] if root else swaps))


def out_of_band(fragment: str) -> str:
    """Return a fragment marked for htmx to morph into the element that has its id."""
    return str.replace(fragment, ' id="', ' hx-swap-oob="outerMorph" id="', 1)


def _compare(
    html: str, opening: re.Match[str], old: _Part | None, swaps: list[str], always: bool = False
) -> tuple[_Part, str]:
    """Return the part that starts at a tag, and the markup to send for it, or "" if its own is as it was.

    Changed parts inside one that is not sent are added to `swaps`.
    """
    start, name = opening.start(), opening["start"]
    if old is not None and old.tag != name:
        old = None
    if old is not None and not always and hash(html[start : start + old.length]) == old.digest:
        return old, ""
    own: list[str] = []
    sent: list[str] = []
    changed: list[str] = []
    parts: dict[str, _Part] = {}
    at, taken, depth = opening.end(), start, 0
    while (tag := _TAG.search(html, at)) and (depth or not tag["end"]):
        at = tag.end()
        if id := tag["id"]:
            if id in parts:
                raise _Unsplittable
            parts[id], markup = _compare(html, tag, old.parts.get(id) if old else None, swaps)
            before, same = html[taken : tag.start()], f'<{tag["start"]} id="{id}" data-same></{tag["start"]}>'
            own += before, same
            sent += before, markup or same
            if markup:
                changed.append(markup)
            at = taken = tag.start() + parts[id].length
        elif tag["start"]:
            depth += 1
        elif tag["end"]:
            depth -= 1
    if tag is None or tag["end"] != name:
        raise _Unsplittable
    whole, last = html[start : tag.end()], html[taken : tag.end()]
    markup = "".join(own) + last
    part = _Part(name, len(whole), None if _CONTROL in whole else hash(whole), hash(markup), parts)
    if always or old is None or old.own != part.own or _CONTROL in markup:
        return part, "".join(sent) + last
    swaps += changed
    return part, ""
