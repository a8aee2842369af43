"""Markup and icons in a card's text."""

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from app.web.rendering.card_text import marked_up
from app.web.rendering.faces import face_renderer
from rules.catalog import find_game
from rules.kernel.cards.faces import emoji_of


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (r"<b>Guard:</b> block.\nDraw 1.", "<b>Guard:</b> block.<br>Draw 1."),
        ("**Pay {hp}**<BR/><I>now</I>\nor not", "<b>Pay </b><b>♥</b><br><i>now</i><br>or not"),
        ("<b>a<i>b</b>c</i>", "<b>a</b><i><b>b</b></i><i>c</i>"),
        ("<b>open </i> 2 ** 3 ** 4 *a*", "&lt;b&gt;open &lt;/i&gt; 2 ** 3 ** 4 *a*"),
        ("{{hp}} {{ name }} {other} 51% &", "{{hp}} {{ name }} {other} 51% &amp;"),
        ("<b id=x><icon>{<img>}</b>", "&lt;b id=x&gt;&lt;icon&gt;{&lt;img&gt;}&lt;/b&gt;"),
    ],
)
def test_only_bold_italic_breaks_and_icons_are_markup(text, html):
    assert marked_up(text, {"hp": Markup("♥")}.get) == html


@pytest.mark.parametrize(
    ("game", "icons"),
    [
        ("negica", "{HP} {妨害力} {magic}"),
        ("trino", "{red} {青} {black}"),
        ("amaterasu", "{attack} {Attack} {ＡＴＴＡＣＫ}"),
        ("doctor-who", "{energy} {substance} {support}"),
        ("cyberpunk", "{short} {defense} {cost}"),
        ("freeform", "{hp} {attack} {cost}"),
    ],
)
def test_every_games_face_shows_markup_its_own_icons_and_an_emoji(game, icons):
    ruleset = find_game(game)
    first, *others = ruleset.starter_set.rows
    cards = ruleset.read_cards([{**first, "text": f"**Pay** {icons} {{x}}", "art": "🐉"}, *others])
    face = BeautifulSoup(face_renderer(ruleset, cards, "en")(next(iter(cards.faces))), "html.parser")
    text = face.select_one(".face-text p:has(b)")
    assert text.b.text == "Pay" and len(text.select("svg, i[class]")) == 3 and text.text.count("{") == 1
    assert face.select_one(".face-emoji").text == "🐉" and not face.select("img")


def test_an_art_cell_is_an_emoji_only_if_it_holds_nothing_else():
    emoji, others = ["🐉", "⚔️", "👨‍👩‍👧", "🇯🇵", "1️⃣", "🔥 💧"], ["", "-", "—", "7", "竜", "🐉.png"]
    assert [cell for cell in emoji + others if emoji_of({"art": cell})] == emoji
