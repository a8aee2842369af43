"""The tables of a Markdown page."""

import re
from itertools import pairwise

from app.workshop.readers.formats.grid import Grid, check_size

_RULE_UNDER_HEADER = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]++$", re.MULTILINE)
_STRESSED = re.compile(r"^(\*\*|`)([^*`]+)\1$")  # as names often are, in the first column
_LINK = re.compile(
    r'!\[[^\[\]]*\]\(([^()\s]++)[^()]*\)|\[([^\[\]]+)\]\([^()\s]+(?: "[^"]*")?\)|\[\[([^\[\]]+)\]\]'
)
_STRUCK = re.compile(r"~~[^~]+~~")


def read_markdown(text: str) -> list[Grid]:
    """Return a grid for each table, named after the heading above it. Other text has none."""
    if not _RULE_UNDER_HEADER.search(text):
        return []
    check_size(text.count("\n"), 0, text.count("|"))
    from markdown_it import MarkdownIt  # play does not need it

    grids: list[Grid] = []
    heading = ""
    for token, following in pairwise(MarkdownIt("js-default").disable("inline").parse(text)):
        if token.type == "heading_open":
            heading = following.content
        elif token.type == "table_open":
            grids.append(Grid(heading))
        elif token.type == "tr_open" and token.map:
            grids[-1].rows.append([])
            grids[-1].row_numbers.append(token.map[0] + 1)
        elif token.type in ("th_open", "td_open"):
            grid, row = grids[-1], grids[-1].rows[-1]
            text = _LINK.sub(r"\1\2\3", following.content)  # a picture's file, or a link's words
            row.append(text if row else _STRESSED.sub(r"\2", text))
            if _STRUCK.search(text):
                kept, row[-1] = _STRUCK.sub("", row[-1]), row[-1].replace("~~", "")
                grid.strike(len(grid.rows) - 1, len(row) - 1, kept)
    return grids
