"""Faces as they come out on paper."""

import io

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.app.workshop.test_pictures import free_set, saved, upload

WORDS = "Look at the top three cards of your deck and put one into your hand. " * 40


def test_the_picture_gives_way_and_print_that_is_still_too_small_is_named(server, visit):
    designer = free_set(
        server,
        f"name,text,Damage rolls\nGolem,{WORDS[:283]},3\nSaga,{WORDS[:700]},3\n"
        f"Novel,{WORDS},3\nFox,Quick.,2\n",
    )
    upload(designer, {f"{name}.png": saved((0, 0, 0, 0), "RGBA") for name in ("Golem", "Saga", "Fox")})
    page = visit(f"{server.url}{designer.url}/print?backs=1&bleed=1").page
    expect(page.locator("#small-print a")).to_have_text(["Novel"])

    points = page.locator(".face-text p").evaluate_all(
        "texts => texts.map(each => parseFloat(getComputedStyle(each).fontSize) * 0.75)"
    )
    golem, saga, _, fox = page.locator(".face-art").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert points[0] >= 8 and points[1] > 6.49 and saga < golem < fox
    behind_the_fox = page.locator("[data-name=Fox] .face-art").screenshot(type="png")
    assert Image.open(io.BytesIO(behind_the_fox)).convert("RGB").crop((20, 20, 80, 60)).getcolors() == [
        (2400, (255, 255, 255))
    ]
    fronts, _backs = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "".join(fronts.extract_text().split()).count("Damagerolls") == 4
