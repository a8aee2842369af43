"""A browser without scripts: it keeps cookies, posts the lobby's forms and parses pages."""

from bs4 import BeautifulSoup

from tests.serving import client


class Guest:
    def __init__(self, server, code=None):
        self.http = client(server.url, follow_redirects=True)
        self.code = code

    def make_room(self, game="negica", name="Aki"):
        self.code = self.http.post("/rooms", data={"game": game, "name": name}).url.path.split("/")[-1]
        return self

    def page(self, path=None):
        return BeautifulSoup(self.http.get(path or f"/r/{self.code}").text, "html.parser")

    def post(self, path, **form):
        return self.http.post(f"/r/{self.code}/{path}", data=form, headers={"HX-Request": "true"})

    def do(self, path, **form):
        response = self.post(path, **form)
        assert response.status_code == 200, response.text

    def send(self, **message):
        """As a page that polls sends it."""
        return self.http.post(f"/r/{self.code}/poll", json=message, headers={"HX-Request": "true"})

    def hands(self):
        return [each["id"] for each in self.page().select(".hand")]

    def requests(self):
        """The ids of the proposals that this guest is asked about."""
        return [each["value"] for each in self.page().select("[name=agree]")]

    def problems(self):
        return [" ".join(each.text.split()) for each in self.page().select(".problem")]
