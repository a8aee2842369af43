"""Reading uploaded pictures, and giving them to cards."""

import io

import pillow_heif
import pytest
from PIL import Image, ImageCms

from app.workshop.readers.pictures import read_picture
from rules.kernel.errors import Refusal
from tests.app.workshop.test_sets import Designer

pillow_heif.register_heif_opener()

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_AND_GREEN_SWAPPED = SRGB.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")


def saved(colour, mode="RGB", format="PNG", **options):
    data = io.BytesIO()
    Image.new(mode, (32, 32), colour).save(data, format, **options)
    return data.getvalue()


def colour_of(data):
    return Image.open(io.BytesIO(data)).convert("RGBA").getpixel((5, 5))


@pytest.mark.parametrize(
    ("data", "seen"),
    [
        (saved(0x8080, "I;16"), (128, 128, 128, 255)),
        (saved(0x4040, "I;16B", "TIFF"), (64, 64, 64, 255)),
        (saved(0.5, "F", "TIFF"), (128, 128, 128, 255)),
        (saved((255, 0, 0, 0), "CMYK", "JPEG"), (0, 174, 239, 255)),
        (saved((0, 0, 0, 255), "CMYK", "TIFF"), (35, 31, 32, 255)),
        (saved((255, 0, 0, 99), "RGBA", icc_profile=RED_AND_GREEN_SWAPPED), (0, 255, 0, 99)),
        (saved("red", format="HEIF", icc_profile=RED_AND_GREEN_SWAPPED), (0, 255, 0, 255)),
        (saved("red", icc_profile=b"damaged"), (255, 0, 0, 255)),
        (saved((200, 100, 50), format="AVIF"), (200, 100, 50, 255)),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_a_picture_keeps_the_colour_that_its_maker_sees(data, seen):
    assert colour_of(read_picture("art", data, 100)) == pytest.approx(seen, abs=6)


def test_a_deep_grey_that_stands_for_transparent_stays_transparent():
    assert colour_of(read_picture("art", saved(700, "I;16", transparency=700), 100))[3] == 0


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("a.psd", b"8BPS\0\1", "The format of a.psd is not read"),
        ("a.svg", b"<svg/>", "The format of a.svg is not read"),
        ("a.heic", b"broken", "It is damaged"),
        ("a.png", saved("red")[:60], "a.png cannot be read"),
    ],
    ids=["psd", "svg", "heic", "cut short"],
)
def test_a_file_that_is_not_read_says_why(name, data, told):
    with pytest.raises(Refusal, match=told):
        read_picture(name, data, 100)


def free_set(server, sheet):
    designer = Designer(server)
    designer.url = "/workshop/freeform/0"
    designer.import_file(sheet)
    return designer


def upload(designer, files, use="picture"):
    files = [("files", each) for each in files.items()]
    return designer.http.post(f"{designer.url}/art", data={"as": use}, files=files)


def test_each_file_goes_to_the_card_that_it_names_most_exactly(server):
    designer = free_set(
        server,
        "name,art,text\nStrike,,a\nStrike+,,a\nGuard+,,a\nFire // Ice,,a\nWho?,,a\nWho!,,a\nUnit 2.0,,a\n"
        "Left,l/1.png,a\nRight,r/1.png,a\nDragon,🐉,a\nMoth,,a\n",
    )
    names = ["Strike+.png", "strike.jfif", "Fire_Ice.heic", "Unit 2.0.png", "x/l/1.png", "x/r/1.png"]
    files = {name: saved((40 * at,) * 3) for at, name in enumerate(names)}
    left_out = {
        "Guard.png": saved("red"),
        "Who.png": saved("red"),
        "Moth.psd": b"8BPS",
        "_Strike.png": saved("red"),
    }
    told = upload(designer, left_out | files).text

    greys = {}
    for card in designer.page(f"{designer.url}/print").select(".card:has(img[src*=ground])"):
        served = designer.http.get(card.select_one("img + img")["src"]).content
        greys[card["data-name"]] = round(colour_of(served)[0] / 40)
    assert greys == {"Strike+": 0, "Strike": 1, "Fire // Ice": 2, "Unit 2.0": 3, "Left": 4, "Right": 5}
    for reason in ("no card: Guard.png", "Who.png could be", "of Moth.psd is not", "_Strike.png was not"):
        assert reason in told
    assert designer.page(f"{designer.url}/print").select_one(".face-emoji").text == "🐉"


def test_icons_and_the_back_outlast_edits_and_imports_until_they_are_removed(server):
    designer = free_set(server, "name,text\nImp,Pay {Fire}.\nElf,Rest.\n")
    upload(designer, {"icons/fire.png": saved("red")}, "icon")
    assert len(designer.page(f"{designer.url}/print?what=since-1").select(".card")) == 1
    upload(designer, {"back.png": saved("blue")}, "back")
    designer.edit(designer.form("Imp"), remove="")
    designer.import_file("name,text\nOrc,{fire}{fire}\nElf,Rest.\n", overwrite="1")

    page = designer.page(f"{designer.url}/print?backs=1")
    assert len(page.select(".face .text-icon")) == len(page.select(".own-back")) == 2
    assert designer.page(f"{designer.url}/card?key=Orc").select("#proof .text-icon")
    assert "_set_art" not in designer.exported()

    for button in designer.page(designer.url).select("#art [name=remove]"):
        designer.http.post(f"{designer.url}/art", data={"remove": button["value"]})
    page = designer.page(f"{designer.url}/print?backs=1")
    assert not page.select(".text-icon, .own-back") and "{fire}{fire}" in page.text
