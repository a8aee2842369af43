"""The lobby and the deck builder lose nothing, and show nothing as set that is not."""

import pytest
from playwright.sync_api import expect

from tests.serving import HOST_KEY, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lobby") / "data") as running:
        yield running


def make_room(player, server, game, **fields):
    made = player.page.request.post(f"{server.url}/rooms", form={"game": game, "name": "Aki", **fields})
    player.page.goto(made.url)
    return player.connected().page


def join(visit, page):
    friend = visit(page.url).connected().page
    friend.locator("#seat-1-new-name").fill("Ben")
    friend.locator("#seat-1-sit button").click()
    expect(friend.locator("#start")).to_be_enabled()
    return friend


def test_a_refused_value_leaves_its_box_and_a_rule_being_typed_holds_the_start(server, visit):
    page = make_room(visit(server.url), server, "negica")
    friend = join(visit, page)
    page.locator("#house-rules summary").click()
    page.locator("#option-hand_limit").fill("-5")
    page.locator("#option-hand_limit").blur()
    expect(page.locator("#refusal")).to_be_visible()
    expect(page.locator("#option-hand_limit")).to_have_value("7")

    page.locator("#extra-rules-form summary").click()
    with page.expect_response("**/typing"):
        page.locator("#rules").fill("for you: hand limit +1")
    friend.locator("#start").click()
    expect(friend.locator("#refusal")).to_contain_text("still being typed")
    page.locator("#start").click()
    expect(friend.locator("#table")).to_be_visible()
    expect(friend.locator("body")).to_contain_text("Your hand limit is increased by 1.")


def test_a_house_rule_or_a_name_being_typed_holds_the_start(server, visit):
    page = make_room(visit(server.url), server, "negica")
    friend = join(visit, page)
    page.locator("#house-rules summary").click()
    for box, text, told in (("#seat-0-name", "Akira", "new name"), ("#option-hand_limit", "3", "house rule")):
        with page.expect_response(f"**/{'name' if 'name' in box else 'hand_limit'}/typing"):
            page.locator(box).fill(text)
        friend.locator("#start").click()
        expect(friend.locator("#refusal")).to_contain_text(told)
    page.locator("#start").click()
    expect(friend.locator("#table")).to_contain_text("Akira")
    assert (
        server.http.get(f"/api/rooms/{page.url.rpartition('/')[2]}/view").json()["options"]["hand_limit"] == 3
    )


def test_a_refused_team_layout_leaves_its_box(server, visit):
    page = make_room(visit(server.url), server, "amaterasu")
    page.locator("#option-teams").select_option("2v2")
    for seat in (1, 2):
        page.locator(f"#seat-{seat} [hx-post$='/bot']").click()
        expect(page.locator(f"#seat-{seat}-bot")).to_be_visible()
    page.locator("#option-teams").select_option("1v1")
    expect(page.locator("#refusal")).to_be_visible()
    expect(page.locator("#option-teams")).to_have_value("2v2")


def test_a_list_being_typed_holds_the_start_and_its_doubtful_line_is_corrected(server, visit):
    page = make_room(visit(server.url), server, "freeform")
    friend = join(visit, page)
    page.locator("#seat-0-list summary").click()
    with page.expect_response("**/typing"):
        page.locator("#seat-0-text").fill("8 Imp\n4 Elf\n\n2 Orc")
    friend.locator("#start").click()
    expect(friend.locator("#refusal")).to_contain_text("Aki")
    page.get_by_role("button", name="Use this list").click()
    page.get_by_role("button", name="A sideboard").click()
    expect(page.locator("#seat-0-starts")).to_contain_text("deck 12 · side deck 2")
    expect(page.locator("#seat-0-text")).to_have_value("8 Imp\n4 Elf\nSideboard:\n2 Orc\n")
    friend.locator("#start").click()
    expect(page.locator("#table")).to_be_visible()


def test_the_second_tab_to_save_a_deck_is_asked_and_both_edits_are_kept(server, visit):
    def write(page, text):
        page.locator("#deck-list summary").click()
        page.locator("#deck-text").fill(text)
        page.locator("#deck-text").blur()

    def save(page):
        page.get_by_role("button", name="Save", exact=True).click()

    url = f"{server.url}/workshop/trino/0"
    first = visit(f"{url}/deck").page
    first.locator("[name=name]").fill("Mine")
    write(first, "3 Couriar")
    first.locator(".corrections").get_by_role("button", name="Courier").click()
    expect(first.locator("#deck-entries")).to_contain_text("Courier")
    save(first)
    first.wait_for_url(url)
    second = first.context.new_page()
    for page, text in ((first, "4 Courier"), (second, "2 Censor")):
        page.goto(f"{url}/deck?deck=saved-1")
        write(page, text)
        expect(page.locator("#deck-total")).to_contain_text(f"{text[0]} cards")
    save(first)
    first.wait_for_url(url)
    save(second)
    second.get_by_role("button", name="Save mine as a new deck").click()
    second.wait_for_url(url)
    for id, name, text in ((1, "Mine", "4 Courier\n"), (2, "Mine 2", "2 Censor\n")):
        first.goto(f"{url}/deck?deck=saved-{id}")
        expect(first.locator("[name=name]")).to_have_value(name)
        expect(first.locator("#deck-text")).to_have_value(text)


def test_a_deleted_set_stops_an_open_lobby_and_a_rematch_until_another_is_picked(server, visit):
    host = visit(f"{server.url}/host?key={HOST_KEY}")
    copy = host.page.request.post(f"{server.url}/workshop/negica/0/copy", form={"name": "Mine"}).url
    id = int(copy.rpartition("/")[2])
    ended = server.deal(card_set=id)
    assert ended.act(0, "once", "concede").status_code == 200
    page = make_room(host, server, "negica", card_set=id)
    page.locator("#seat-1 [hx-post$='/bot']").click()
    expect(page.locator("#start")).to_be_enabled()
    page.request.post(f"{copy}/delete")
    expect(page.locator("#set-deleted")).to_contain_text("has been deleted")
    assert page.request.post(f"{page.url}/start").status == 422

    page.goto(f"{server.url}/r/{ended.code}?seat={ended.tokens[0]}")
    host.connected().page.get_by_role("button", name="Rematch").first.click()
    expect(page.locator("#set-deleted")).to_be_visible()
    expect(page.locator("#start")).to_be_disabled()
    host.connected().page.locator("#card-set").select_option("0")
    page.locator("#start").click()
    expect(page.locator("#table")).to_be_visible()
