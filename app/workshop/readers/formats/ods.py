"""LibreOffice's workbooks. An ods file holds each cell's text as it was shown, beside its value."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from app.workshop.readers.formats.grid import MAX_COLUMNS, MAX_ROWS, Grid, check_size

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_LINE_THROUGH = (f"{_STYLE}text-line-through-style", f"{_STYLE}text-line-through-type")
_MAX_SPACES = 100


def read_ods(archive: zipfile.ZipFile) -> Iterator[Grid]:
    """Yield a grid for each tab of an ods file."""
    hidden_styles: set[str] = set()
    struck: dict[str | None, bool] = {}  # by the name of each style that says
    tab = _Tab(struck)
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style" and element.find(f"*[@{_TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{_STYLE}name", ""))
        elif element.tag == f"{_STYLE}style":
            if lines := [font.attrib[key] for font in element for key in _LINE_THROUGH if key in font.attrib]:
                struck[element.get(f"{_STYLE}name", "")] = "none" not in lines
        elif element.tag == f"{_TABLE}table-column":
            tab.add_columns(element)
        elif element.tag == f"{_TABLE}table-row":
            tab.add_rows(element)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            tab.grid.name = element.get(f"{_TABLE}name", "")
            tab.grid.hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            tab.grid.fill_merged(tab.merges)
            yield tab.grid
            tab = _Tab(struck)


class _Tab:
    """Builds a grid. A tab may end in a million repeats of a blank row, so blanks are only counted."""

    def __init__(self, struck: dict[str | None, bool]) -> None:
        self.grid = Grid("")
        self._struck, self._column_styles = struck, dict[int, str | None]()
        self.merges: list[tuple[int, range]] = []
        self._rows = self._columns = self._cells = 0

    def add_columns(self, element: Element) -> None:
        """Note the style and visibility of a run of columns."""
        columns = _span(element, "columns-repeated", self._columns)
        self._columns = columns.stop
        style = element.get(f"{_TABLE}default-cell-style-name")
        self._column_styles |= dict.fromkeys(range(columns.start, min(columns.stop, MAX_COLUMNS)), style)
        if element.get(f"{_TABLE}visibility") == "collapse":
            self.grid.hidden_columns.update(range(columns.start, min(columns.stop, MAX_COLUMNS)))

    def add_rows(self, element: Element) -> None:
        """Add a row, as many times as it is repeated."""
        rows, columns = _span(element, "rows-repeated", self._rows), range(0)
        self._rows = rows.stop
        if element.get(f"{_TABLE}visibility") == "collapse":
            self.grid.hidden_rows.update(range(rows.start, min(rows.stop, MAX_ROWS)))
        for cell in element:
            columns = _span(cell, "columns-repeated", columns.stop)
            if cell.tag == f"{_TABLE}table-cell":
                self._add_cells(cell, rows, columns)

    def _add_cells(self, cell: Element, rows: range, columns: range) -> None:
        paragraphs = [each for each in cell if each.tag == f"{_TEXT}p"]
        lines = [_text(each, {}) for each in paragraphs]
        value, formula = cell.get(f"{_OFFICE}value"), cell.get(f"{_TABLE}formula")
        uncalculated = formula and not lines and f"{_OFFICE}value-type" not in cell.attrib
        text = (formula or "").removeprefix("of:") if uncalculated else "\n".join(lines or [value or ""])
        if not text and value is None:
            return
        self._cells += len(rows) * len(columns)
        check_size(rows.stop, columns.stop, self._cells)
        for row in rows:
            for column in columns:
                self.grid.put(row, column, text, float(value) if value else None)
                if self._struck and lines:
                    is_struck = self._struck.get(
                        cell.get(f"{_TABLE}style-name", self._column_styles.get(column))
                    )
                    kept = "\n".join(_text(each, self._struck, bool(is_struck)) for each in paragraphs)
                    self.grid.strike(row, column, kept)
                if uncalculated:
                    self.grid.uncalculated.add((row, column))
        if len(merged := _span(cell, "rows-spanned", rows.start)) > 1:
            self.merges.append((columns.start, merged))


def _span(element: Element, attribute: str, start: int) -> range:
    return range(start, start + max(1, int(element.get(f"{_TABLE}number-{attribute}", 1))))


def _text(element: Element, struck: dict[str | None, bool], is_struck: bool = False) -> str:
    """Return an element's text, without what the `struck` styles strike out."""
    is_struck = struck.get(element.get(f"{_TEXT}style-name"), is_struck)
    own = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    if element.tag == f"{_TEXT}s":
        own = " " * min(_MAX_SPACES, int(element.get(f"{_TEXT}c", 1)))
    return own * (not is_struck) + "".join(
        ("" if each.tag == f"{_TEXT}ruby-text" else _text(each, struck, is_struck))
        + (each.tail or "") * (not is_struck)
        for each in element
    )
