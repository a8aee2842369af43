"""From a spreadsheet to the table, and onto paper."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.app.workshop.test_sets import SHEET, Designer
from tests.browser.player import PHONE
from tests.browser.test_fit import serious_faults
from tests.serving import HOST_KEY

MESSY = """文化祭カード案,,,,,
カード名,種類,属性,妨害力,ＨＰ,効果
キャラクター,,,,,
応援団長,キャラクター,武,３,２,プレイ時：カードを１枚めくる

写真部員,キャラクター,芸,1,3.0,
合計,,,4,5,
"""


def test_a_messy_sheet_is_mended_built_played_changed_and_played_again(server, visit):
    player = visit(f"{server.url}/host?key={HOST_KEY}", language="ja")
    page = player.page
    page.get_by_role("link", name="工房").click()
    page.locator("#negica input[type=file]").set_input_files(
        {"name": "文化祭.csv", "mimeType": "text/csv", "buffer": MESSY.encode("cp932")}
    )
    expect(page.locator("#errors .problem")).to_contain_text(["4行目 · 効果"])
    page.locator("#errors textarea").fill("プレイ時：カードを１枚引く")
    page.get_by_role("button", name="取り込む").click()
    expect(page.locator("h1")).to_contain_text("第1版")
    set_url = page.url

    page.get_by_role("link", name="デッキを組む").click()
    page.get_by_role("button", name="応援団長を入れる").click()
    expect(page.locator("#deck-problems")).to_contain_text("N1")
    page.locator("#deck-list summary").click()
    page.locator("#deck-text").fill("応援団長×４９")
    page.get_by_role("button", name="写真部員を入れる").click()
    expect(page.locator("#deck-total")).to_contain_text("使用可能")
    page.locator("#deal").click()
    expect(page.locator("#sample-hand .card")).to_have_count(7)
    page.get_by_label("デッキの名前").fill("応援")
    page.get_by_role("button", name="保存").click()

    page.get_by_role("button", name="このカードでルームを作る").click()
    player.connected()
    page.locator("#seat-0-deck").select_option(label="応援")
    expect(page.locator("#seat-0")).to_contain_text("工房で保存された")
    page.get_by_role("button", name="ボットを入れる").click()
    page.get_by_role("button", name="対戦を始める").click()
    play_it = page.get_by_role("button", name="「応援団長」を出す").first
    page.locator("#table [data-option]").first.wait_for()
    if not play_it.count():
        player.click(player.offered()[0])
    play_it.click()
    expect(page.locator(".near [id^=zone-staff] .stat-sabotage")).to_have_text("3")
    first_room = page.url

    page.goto(set_url)
    page.get_by_role("link", name="応援団長").click()
    page.locator("[name=sabotage]").fill("9")
    expect(page.locator("#proof .stat-sabotage")).to_have_text(["9", "9"])
    page.get_by_role("button", name="保存", exact=True).click()
    expect(page.locator("h1")).to_contain_text("第2版")

    page.goto(first_room)
    player.connected()
    page.locator("#menu-more > summary").click()
    page.locator("#concede-match summary").click()
    page.locator("#concede-match button").click()
    page.get_by_role("button", name="再戦する", exact=True).click()
    in_hand = page.locator("#hand-0 .card", has_text="応援団長").first.locator(".stat-sabotage")
    expect(in_hand).to_have_text("9")
    expect(page.locator("#news")).to_have_attribute(
        "href", f"{set_url.removeprefix(server.url)}/compare?a=1&b=2"
    )
    page.goto(f"{first_room}/replay")
    expect(in_hand).to_have_text("3")


def test_the_editor_completes_words_and_names_errors(server, visit):
    page = visit(f"{server.url}/workshop/negica/0/card?key=boxer").page
    page.locator("[name=effect]").fill("when played: dra")
    expect(page.locator("#proof .problem")).to_contain_text("“dra”")
    expect(page.locator("#proof .problem")).to_have_css("width", "1px")  # it is seen under its field
    expect(page.locator("#proof .outdated .card")).to_have_count(2)
    page.locator(".completions").get_by_role("button", name="draw", exact=True).click()
    page.keyboard.type("2")
    expect(page.locator("#proof .card")).to_contain_text(
        ["When played, draw 2 cards.", "【プレイ時】カードを2枚引く。"]
    )
    expect(page.locator("[name=level]")).to_be_hidden()

    effect, text = page.locator("[name=effect]"), page.locator("[name=text]")
    effect.fill("When this attacks, it gets +2 sabotage.\nJuggle three balls.")
    page.locator(".fields .repair").get_by_role("button", name="permanently").click()
    page.locator(".fields .repair").get_by_role(
        "button", name="Keep it as text, to be played by hand", exact=True
    ).click()
    expect(text).to_have_value("Juggle three balls.")
    expect(page.locator("#proof .card").first).to_contain_text("gets +2 sabotage permanently.")


def test_a_draw_is_built_from_the_japanese_buttons_and_a_line_is_mended_with_one_click(server, visit):
    page = visit(f"{server.url}/workshop/negica/0/card?key=boxer", language="ja", size=PHONE).page
    effect, buttons = page.locator("[name=effect]"), page.locator(".completions button")
    effect.fill("")
    effect.click()
    for word in ("プレイ時", "：", "カードを1枚引く"):
        expect(buttons.first).to_have_text(word)
        buttons.first.click()
    expect(page.locator("#proof .card").last).to_contain_text("【プレイ時】カードを1枚引く。")

    effect.fill("登場時、こっそり2枚ドロー")
    page.locator(".fields .repair").get_by_role("button", name="こっそり").click()
    expect(effect).to_have_value("【プレイ時】カードを2枚引く。")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_real_pdf_has_nine_cards_a_page_at_their_true_size_and_all_their_text(server, visit, paper, size):
    designer = Designer(server)
    designer.import_file(
        SHEET.format(1).replace("qty\n", "qty,text\n").replace("25\n", "5," + "Bow low. " * 150 + "FINIS\n")
    )
    page = visit(f"{server.url}{designer.url}/print?what=sheet&paper={paper}").page
    face = page.locator(".paper .face").first
    expect(page.locator("#small-print li")).to_contain_text(["Juggler (", "Clown ("])
    assert face.evaluate("each => each.scrollHeight <= each.clientHeight + 1")
    box = face.bounding_box()
    assert [round(box[side] / 96 * 25.4, 1) for side in ("width", "height")] == [63, 88]

    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages

    assert [each.extract_text().count("FINIS") for each in pages] == [9, 1]
    assert [round(side) for side in pages[0].mediabox[2:]] == list(size)


def test_the_workshops_pages_fit_a_phone_and_have_no_serious_fault(server, visit):
    designer = Designer(server)
    designer.import_file(SHEET.format(1))
    designer.import_file(SHEET.format(2))
    preview = designer.upload(SHEET.format("X")).url.path
    player = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE)
    own = (
        designer.url + path
        for path in ("", "/card?key=Clown", "/deck?deck=sheet", "/compare?a=1&b=2", "/print")
    )
    for path in ("/workshop", "/workshop/negica/reference", preview, *own):
        player.page.goto(server.url + path)
        assert serious_faults(player.page) == [] and not player.scrolls_sideways(), path
