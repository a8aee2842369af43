"""Finds the parts of a fragment that have changed since it was last sent. It needs no help from a template.

A part is a `div` or another container with an id. It is sent if its own markup has changed, with an empty
`data-same` element in place of each part inside it that has not. `static/connection.js` leaves those alone.
If only its attributes have changed, it is sent empty and marked `data-same-children`.
"""

import re

from msgspec import Struct

_CONTAINERS = "div|section|ol|ul|details|nav|aside|header|footer"  # whose end tags cannot be left out
_TAG = re.compile(
    rf"<(?:/(?P<end>{_CONTAINERS})\s*>"
    rf'|(?P<start>{_CONTAINERS})(?=[\s>])(?:[^>]*?\sid="(?P<id>[^"]+)"[^>"]*(?:"[^"]*"[^>"]*)*>)?'
    r"|template[\s>].*?</template>|!--.*?-->)",
    re.DOTALL,
)
_CONTROL = " data-option="  # docs/api.md promises a program all of these in every push


class _Part(Struct, gc=False):
    """A part as it was sent: its start tag, a digest of its own contents, and its parts by offset."""

    name: str
    start_tag: str
    length: int
    contents: int
    has_controls: bool
    parts: dict[str, tuple[int, "_Part"]]

    def repeats_an_id(self) -> bool:
        ids: list[str] = []
        parts = [self]
        for part in parts:
            if part.parts:
                ids += part.parts
                parts += [inner for _, inner in part.parts.values()]
        return len(set(ids)) != len(ids)


class _Unsplittable(Exception):
    """The tags do not nest, or two parts have one id."""


class HtmlChanges:
    """Remembers one fragment as one page has it."""

    def __init__(self) -> None:
        self._root: _Part | None = None
        self._html = ""

    def since_last(self, html: str, *, with_root: bool = False) -> str:
        """Return the out-of-band swaps that bring the page up to this HTML, or "" if it is the same.

        `with_root` sends the outermost element in any case. Markup that cannot be split is sent whole.
        """
        comparison = _Comparison(self._html, html := str.strip(html))
        last, self._root, self._html = self._root, None, html
        first = _TAG.match(html)
        try:
            if first is None or not first["id"]:
                raise _Unsplittable
            root, markup = comparison.part(first, 0, last, with_root)
            if root.length != len(html) or (comparison.has_new_parts and root.repeats_an_id()):
                raise _Unsplittable
        except _Unsplittable:
            return out_of_band(html)
        self._root = root
        return "".join(map(out_of_band, filter(None, [markup, *comparison.swaps])))


def out_of_band(fragment: str) -> str:
    """Return a fragment marked for htmx to morph into the element that has its id."""
    return str.replace(fragment, ' id="', ' hx-swap-oob="outerMorph" id="', 1)


class _Comparison:
    """Compares two versions of a fragment. `swaps` gathers the changed parts whose parents are not sent."""

    def __init__(self, before: str, html: str) -> None:
        self._before, self._html = before, html
        self.swaps: list[str] = []
        self.has_new_parts = False

    def part(
        self, opening: re.Match[str], was_at: int, old: _Part | None, always: bool = False
    ) -> tuple[_Part, str]:
        """Return the part that starts at a tag, and the markup to send for it, or "" if it needs none."""
        html, start, name = self._html, opening.start(), opening["start"]
        if old is None or old.name != name:
            old, self.has_new_parts = None, True
        elif not (always or old.has_controls) and html.startswith(
            self._before[was_at : was_at + old.length], start
        ):
            return old, ""
        own: list[str] = []
        sent: list[str] = []
        changed: list[str] = []
        parts: dict[str, tuple[int, _Part]] = {}
        at = taken = opening.end()
        depth, has_controls = 0, False
        while (tag := _TAG.search(html, at)) and (depth or not tag["end"]):
            at = tag.end()
            if id := tag["id"]:
                if id in parts:
                    raise _Unsplittable
                offset, was = old.parts.get(id, (0, None)) if old else (0, None)
                inner, markup = self.part(tag, was_at + offset, was)
                parts[id], has_controls = (tag.start() - start, inner), has_controls or inner.has_controls
                text, same = html[taken : tag.start()], f'<{inner.name} id="{id}" data-same></{inner.name}>'
                own += text, same
                sent += text, markup or same
                changed.append(markup)
                at = taken = tag.start() + inner.length
            elif tag["start"]:
                depth += 1
            elif tag["end"]:
                depth -= 1
        if tag is None or tag["end"] != name:
            raise _Unsplittable
        start_tag, rest = opening[0], html[taken : tag.end()]
        contents = "".join(own) + rest
        is_control = _CONTROL in contents or _CONTROL in start_tag
        part = _Part(name, start_tag, tag.end() - start, hash(contents), has_controls or is_control, parts)
        if old is None or old.contents != part.contents or is_control:
            return part, start_tag + "".join(sent) + rest
        self.swaps += changed
        if always or old.start_tag != start_tag:
            return part, f"{start_tag[:-1]} data-same-children></{name}>"
        return part, ""
