"""Which cards are printed, and where they lie on the paper."""

import re
from collections import Counter
from itertools import product

import pytest

from app.workshop.paper import CARD_SIZES, PAPERS, lay_out
from tests.app.workshop.test_sets import Designer

SHEET = "name,type,attribute,sabotage,hp,qty,notes\n"
SHEET += "Juggler,character,art,{},2,4,{}\nClown,character,art,1,3,{},\n"


def test_every_cut_mark_is_where_a_printer_reaches_and_each_back_is_behind_its_front():
    for paper, card, bleed in product(PAPERS.values(), CARD_SIZES.values(), (0, 3)):
        sheet = lay_out(paper, card, bleed)
        marks = re.findall(r"([\d.]+)V([\d.]+)", sheet.cut_marks())
        assert marks and all(5 <= float(a) <= float(b) - 2.5 <= paper.height - 7.49 for a, b in marks)
        for front, back in zip(sheet.fronts(), sheet.backs(), strict=True):
            assert (front.x + back.x, front.y, front.turn) == pytest.approx((paper.width, back.y, -back.turn))


@pytest.mark.parametrize(
    ("paper", "size", "bleed", "count"),
    [("a4", "poker", 0, 9), ("letter", "poker", 0, 9), ("a4", "poker", 3, 8), ("a4", "mini", 0, 18)],
)
def test_cards_lie_whichever_way_fits_more(paper, size, bleed, count):
    assert len(lay_out(PAPERS[paper], CARD_SIZES[size], bleed).fronts()) == count


def test_changed_since_prints_the_faces_that_differ_and_the_copies_that_a_deck_lacks(server):
    designer = Designer(server)
    for version in ((1, "", 3), (2, "", 5), (2, "too strong?", 5)):
        designer.import_file(SHEET.format(*version))

    def printed(query):
        return Counter(
            card["data-name"] for card in designer.page(f"{designer.url}/print?{query}").select(".card")
        )

    assert printed("what=since-1") == {"Juggler": 1}
    assert printed("what=since-1&copies=sheet") == {"Juggler": 4, "Clown": 2}
    assert printed("what=since-2&copies=sheet") == {}


def test_a_size_that_the_paper_cannot_hold_is_refused_beside_the_form(server):
    response = server.http.get("/workshop/negica/0/print?size=custom&width=200&height=200")
    assert response.status_code == 422 and "195×282 mm" in response.text and 'name="width"' in response.text
