"""What holds for every form: it acts once, and a refusal shows beside it and loses nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import HOST_KEY, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("forms") / "data") as running:
        yield running


@pytest.fixture
def host(server, visit):
    return visit(f"{server.url}/host?key={HOST_KEY}").page


def no_socket(page):
    page.route_web_socket(re.compile("/ws"), lambda socket: socket.close(code=1006))


def lose_the_next_answer(page, url):
    def deliver_and_drop(route):
        route.fetch(max_redirects=0)
        route.abort()

    page.route(url, deliver_and_drop, times=1)


def sets_named(server, name):
    return server.http.get("/workshop").text.count(name)


def test_a_double_click_makes_one_set_and_so_does_a_resend_after_a_lost_answer(server, host):
    def copy_as(name):
        host.goto(f"{server.url}/workshop/negica/0")
        form = host.locator("form[action$='/copy']")
        form.locator("[name=name]").fill(name)
        return form.locator("button")

    copy_as("Clicked twice").dblclick()
    expect(host.locator("h1")).to_contain_text("Clicked twice")
    assert sets_named(server, "Clicked twice") == 1

    button = copy_as("Sent twice")
    lose_the_next_answer(host, "**/copy")
    button.click()
    expect(host.locator("#refusal")).to_contain_text("did not answer")
    assert sets_named(server, "Sent twice") == 1
    button.click()
    expect(host.locator("h1")).to_contain_text("Sent twice")
    assert sets_named(server, "Sent twice") == 1


def test_a_refused_form_stays_as_typed_with_the_reason_beside_it(server, host):
    host.goto(f"{server.url}/workshop/negica/0")
    form = host.locator("form[action$='/copy']")
    form.locator("[name=name]").fill("Not mine")
    host.context.clear_cookies(name="host_key")
    form.locator("button").click()
    expect(form.locator("#refusal")).to_contain_text("host")
    expect(form.locator("[name=name]")).to_have_value("Not mine")


def test_a_refused_link_leads_back(server, host):
    host.goto(f"{server.url}/workshop")
    host.evaluate("() => location.assign('/r/NOONE')")
    host.get_by_role("link", name="Go back").click()
    expect(host).to_have_url(f"{server.url}/workshop")


@pytest.mark.parametrize("prepare", [None, no_socket], ids=["socket", "polling"])
def test_a_mistyped_tool_can_be_mended_and_a_deleted_room_says_so(server, visit, prepare):
    room = server.deal()
    page = visit(room.link(0), prepare=prepare).page
    expect(page.locator("#connection")).to_have_attribute("data-state", "polling" if prepare else "open")
    page.locator("#open-tools").click()
    tool = page.locator("#sheet form:has([name=tool][value=add])")
    tool.locator("[name=name]").fill("No such card")
    tool.locator("button").click()
    expect(page.locator("#sheet #refusal")).to_contain_text("No such card")
    expect(tool.locator("[name=name]")).to_have_value("No such card")
    step = room.view()["step"]
    tool.locator("[name=name]").fill(page.locator("#card-names option").first.get_attribute("value"))
    tool.locator("button").dblclick()
    expect(page.locator("#sheet")).to_be_hidden()
    assert room.view()["step"] == step + 1

    page.locator("#chat-text").fill("Hello")
    page.evaluate("() => [1, 2].forEach(() => document.getElementById('chat').requestSubmit())")
    expect(page.locator("#chat-text")).to_have_value("")
    page.reload()
    expect(page.locator(".remark-chat")).to_have_count(1)

    deleted = server.http.post(f"/r/{room.code}/delete", headers={"Cookie": f"host_key={HOST_KEY}"})
    assert deleted.status_code == 200
    expect(page.get_by_text("The host has deleted this room.")).to_be_visible()
    expect(page.locator(".offline")).to_be_hidden()
    expect(page.locator("#table")).to_be_hidden()


def test_a_flag_outlasts_a_stray_tap(server, visit):
    page = visit(server.deal().link(0)).connected().page
    flag, text = page.locator("#menu [data-sheet$='/flag']"), page.locator("#sheet [name=flag]")
    flag.click()
    text.fill("Half a thought")
    page.mouse.click(2, 2)
    expect(page.locator("#sheet")).to_be_hidden()
    flag.click()
    expect(text).to_have_value("Half a thought")
    page.locator("#sheet .primary").click()
    expect(page.locator(".remark-flag")).to_contain_text("Half a thought")
    expect(page.locator("#sheet")).to_be_hidden()
    flag.click()
    expect(text).to_have_value("")


def test_a_refused_experiment_keeps_its_rules_across_tabs_and_is_then_queued_once(server, host):
    host.goto(f"{server.url}/lab/new/negica/impact")
    host.locator("#settings summary").click()
    host.locator("#rules").fill("at the end of your turn: drow 1")
    host.locator("nav a[href*=matchups]").click()
    expect(host).to_have_url(re.compile("matchups"))
    host.locator("#games").fill("2")
    host.locator("#order .primary").click()
    expect(host.locator("#order #refusal")).to_contain_text("drow")
    host.locator("#settings summary").click()
    host.locator("#rules").fill("")
    host.locator("#order .primary").dblclick()
    expect(host).to_have_url(f"{server.url}/lab/1")
    assert server.http.get("/lab/2").status_code == 404
