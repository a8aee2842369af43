"""Changing and deleting notes."""

from tests.app.replays.matches import conceded, file_of, host, played_to, seated, texts
from tests.app.web.guest import Guest


def notes_page(guest):
    return guest.page(f"/r/{guest.code}/replay?tab=notes")


def test_only_its_writer_edits_or_deletes_a_note(server):
    room = conceded(server, 1)
    writer = Guest(server, room.code)
    writer.do("replay/notes", text="Too stong", name="Chie")
    edit = notes_page(writer).select_one(".edit-note form")["action"]
    note, delete = edit.removesuffix("/edit"), notes_page(writer).select_one("[formaction]")["formaction"]
    for other in (seated(room, 0), host(server)):
        other.code = room.code
        assert not notes_page(other).select(".edit-note")
        assert [other.http.post(each, data={"text": "Mine"}).status_code for each in (edit, delete)] == [
            403
        ] * 2

    writer.http.post(note, data={"handled": True})
    assert writer.http.post(edit, data={"text": " "}).status_code == 422
    writer.http.post(edit, data={"text": "Too strong"})
    assert texts(notes_page(writer), ".note:not(.handled) .said") == ["Too strong"]
    assert file_of(room)["notes"] == [
        {"kind": "note", "step": 0, "seat": None, "name": "Chie", "text": "Too strong"}
    ]
    writer.http.post(delete)
    assert not notes_page(writer).select(".note") and writer.http.post(delete).status_code == 404


def test_a_note_can_be_changed_while_the_match_goes_on(server):
    aki = seated(played_to(server, 1), 0)
    aki.do("replay/notes", text="Frist")
    aki.http.post(notes_page(aki).select_one(".edit-note form")["action"], data={"text": "First"})
    assert texts(notes_page(aki), ".said") == ["First"] and not notes_page(aki).select(".tick")
