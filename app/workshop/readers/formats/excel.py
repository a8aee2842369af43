"""Excel's workbooks, xlsx and the older xls, as Excel shows them."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

import xlrd
from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.xml.constants import SHARED_STRINGS
from xlfmt import format_value

from app.workshop.readers.formats.grid import MAX_COLUMNS, Grid, Position, check_size

# A file gives only the number of these formats, whose look depends on the author's region.
_REGIONAL_FORMATS = {
    **dict.fromkeys((14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58), "yyyy/m/d"),
    **dict.fromkeys((34, 52, 55), 'yyyy"年"m"月"'),
    **dict.fromkeys((35, 53, 56), 'm"月"d"日"'),
    **dict.fromkeys((32, 33), 'h"時"mm"分"'),
}
_TRUE = ("1", "true")

# The parts of a cell's text, each with whether it is struck out, or None if the cell's own font says.
_Runs = list[tuple[str, bool | None]]

# openpyxl warns of each feature that it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module="openpyxl")


def _put(grid: Grid, at: Position, value: Any, format_id: int, format: str, date1904: bool) -> None:
    if isinstance(value, str):
        grid.put(*at, value.replace("_x000D_", ""))
        return
    format = _REGIONAL_FORMATS.get(format_id, format)
    is_number = type(value) in (int, float) and not is_date_format(format)
    if is_number and format.lower() in ("general", "@") and value == int(value):
        grid.put(*at, str(int(value)))  # Excel would cut a long id short to fit its column
    else:
        grid.put(*at, format_value(value, format, date1904).strip(), value if is_number else None)


@dataclass
class _Layout:
    """What openpyxl leaves out when it streams a tab. Read whole, it makes an object of every blank cell."""

    height: int = 0
    width: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    filtered: list[range] = field(default_factory=list)
    merges: list[tuple[int, range]] = field(default_factory=list)
    uncalculated: dict[Position, str] = field(default_factory=dict)
    runs: dict[Position, _Runs] = field(default_factory=dict)

    def note_row(self, element: Element, row: int, shared: dict[str, _Runs]) -> None:
        """Note whether a row is hidden, and its cells' extent, fonts and uncalculated formulas."""
        if element.get("hidden") in _TRUE:
            self.hidden_rows.add(row)
        column = -1
        for cell in element:
            column = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if "r" in cell.attrib else column + 1
            parts = {_tag(part): part.text or "" for part in cell}
            if parts:
                self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
                check_size(self.height, self.width, self.height * self.width)
            if "is" in parts:
                self.runs[row, column] = [run for part in cell for run in _runs(part)]
            elif cell.get("t") == "s" and parts.get("v") in shared:
                self.runs[row, column] = shared[parts["v"]]
            if "f" in parts and not parts.get("v") and not ("v" in parts and cell.get("t") == "str"):
                self.uncalculated[row, column] = f"={parts['f']}"

    def note_filter(self, element: Element | None) -> None:
        """Note the rows that an active filter covers."""
        if element is not None and any(_tag(each) == "filterColumn" and len(each) for each in element):
            self.filtered.append(_area(element)[1])


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _area(element: Element) -> tuple[int, range]:
    """Return the first column and the rows of an element's range of cells."""
    left, top, _, bottom = range_boundaries(element.attrib["ref"])
    return (left or 1) - 1, range((top or 1) - 1, bottom or 2**20)


def _runs(text: Element) -> _Runs:
    runs: _Runs = []
    for run in (each for each in text if _tag(each) == "r"):
        is_struck = any(each.get("val", "1") in _TRUE for each in run.iterfind("{*}rPr/{*}strike"))
        runs.append((run.findtext("{*}t", ""), None if run.find("{*}rPr") is None else is_struck))
    return runs


def _shared_runs(reader: ExcelReader) -> dict[str, _Runs]:
    """Return the runs of each shared string that has several fonts, by its index."""
    part = reader.package.find(SHARED_STRINGS)  # type: ignore[no-untyped-call]
    elements = iterparse(reader.archive.open(part.PartName[1:])) if part else ()
    found = {}
    for index, element in enumerate(each for _, each in elements if _tag(each) == "si"):
        if runs := _runs(element):
            found[str(index)] = runs
        element.clear()
    return found


def _strike(grid: Grid, at: Position, runs: _Runs | None, font_is_struck: bool) -> None:
    struck = [(text, font_is_struck if own is None else own) for text, own in runs or [("", None)]]
    if any(is_struck for _, is_struck in struck):
        grid.strike(*at, "".join(text for text, is_struck in struck if not is_struck).replace("_x000D_", ""))


def _layout(archive: zipfile.ZipFile, path: str, shared: dict[str, _Runs]) -> _Layout:
    layout, row = _Layout(), -1
    for _, element in iterparse(archive.open(path)):
        match _tag(element):
            case "row":
                row = int(element.get("r", row + 2)) - 1
                layout.note_row(element, row, shared)
                element.clear()
            case "col" if element.get("hidden") in _TRUE:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                layout.hidden_columns.update(range(max(0, first - 1), min(last, MAX_COLUMNS)))
            case "mergeCell":
                layout.merges.append(_area(element))
            case "autoFilter":
                layout.note_filter(element)
    links = get_rels_path(path)  # type: ignore[no-untyped-call]
    if links in archive.namelist():
        for part in get_dependents(archive, links):
            if part.Type.endswith("/table"):
                layout.note_filter(fromstring(archive.read(part.Target)).find("{*}autoFilter"))
    return layout


def read_xlsx(data: bytes) -> Iterator[Grid]:
    """Yield a grid for each worksheet of an xlsx file."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    date1904, shared = reader.wb.epoch.year == 1904, _shared_runs(reader)
    for tab, part in reader.parser.find_sheets():
        if not part.Type.endswith("/worksheet"):
            continue
        layout = _layout(reader.archive, part.target, shared)
        grid = Grid(tab.name, hidden=tab.state != "visible", hidden_columns=layout.hidden_columns)
        grid.hidden_rows = {
            row for row in layout.hidden_rows if not any(row in each for each in layout.filtered)
        }
        rows: Any = reader.wb[tab.name].iter_rows(1, layout.height or 1, 1, layout.width or 1)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell.value not in (None, ""):
                    _put(
                        grid,
                        (row, column),
                        cell.value,
                        cell.style_array.numFmtId,
                        cell.number_format,
                        date1904,
                    )
                    _strike(grid, (row, column), layout.runs.get((row, column)), bool(cell.font.strike))
        for at, formula in layout.uncalculated.items():
            grid.put(*at, formula)
            grid.uncalculated.add(at)
        grid.fill_merged(layout.merges)
        yield grid


def read_xls(data: bytes) -> Iterator[Grid]:
    """Yield a grid for each worksheet of an xls file."""
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    for tab in book:
        grid = Grid(tab.name, hidden=bool(tab.visibility))
        grid.hidden_rows = {row for row, info in tab.rowinfo_map.items() if info.hidden}
        grid.hidden_columns = {column for column, info in tab.colinfo_map.items() if info.hidden}
        for row, cells in enumerate(tab.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    grid.put(row, column, xlrd.error_text_from_code[cell.value])
                elif cell.value != "":
                    value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
                    id = book.xf_list[cell.xf_index].format_key
                    format = book.format_map[id].format_str or "General"
                    _put(grid, (row, column), value, id, format, bool(book.datemode))
                    fonts = [(0, book.xf_list[cell.xf_index].font_index)]
                    fonts += tab.rich_text_runlist_map.get((row, column), [])
                    runs: _Runs = [
                        (str(value)[start:end], bool(book.font_list[font].struck_out))
                        for (start, font), (end, _) in pairwise([*fonts, (None, 0)])
                    ]
                    _strike(grid, (row, column), runs, font_is_struck=False)
        grid.fill_merged((left, range(top, bottom)) for top, bottom, left, _ in tab.merged_cells)
        yield grid
