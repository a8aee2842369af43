"""What the preview settles holds for the watched file too."""

import io
import time
import zipfile

from tests.app.workshop.test_sets import Designer
from tests.app.workshop.test_sheet_formats import SAVED


def test_a_libreoffice_workbook_is_imported_watched_and_exported_as_was_chosen(server, tmp_path):
    designer = Designer(server)
    sheet = ("Bog.ods", (SAVED / "as-shown.ods").read_bytes())
    preview = designer.http.post("/workshop/freeform/0/upload", files={"file": sheet}).url

    def press(label):
        button = designer.page(preview.path).find("button", string=label)
        designer.http.post(preview, data={button["name"]: button["value"]})

    press("Skip this row")
    press("Take all hidden rows")
    designer.url = designer.http.post(preview, data={"import": "", "column:Tab:Cards:bonus": "-"}).url.path
    first = designer.exported()
    assert "007,Moss Golem,,Beast,2/3,25%,0.3," in first and "Cut Idea" in first and "Ash Fox" not in first

    file = tmp_path / "Bog.xlsx"
    file.write_bytes(resaved_with("Guard.", "Hide."))
    designer.http.post(f"{designer.url}/watch", data={"path": str(file)})
    for _ in range(200):
        if designer.version() == 2:
            break
        time.sleep(0.05)
    assert designer.exported() == first.replace("Guard.", "Hide.")
    again = designer.page(designer.page(designer.url).select_one("#last-save a")["href"])
    assert "hidden tab “Old”" in again.select_one("#doubts").text
    designer.http.post(f"{designer.url}/watch", data={"path": ""})


def resaved_with(old, new):
    """The same workbook as LibreOffice saves it for Excel, with one text changed."""
    data = io.BytesIO()
    with zipfile.ZipFile(SAVED / "as-shown.xlsx") as source, zipfile.ZipFile(data, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old.encode(), new.encode()))
    return data.getvalue()
