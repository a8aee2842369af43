"""A set's page lists the groups of cards that its game works out."""

from tests.app.web.guest import Guest


def test_a2_the_workshop_shows_the_tribes_that_it_found(server):
    page = Guest(server).page("/workshop/amaterasu/0")
    tribes = {
        each.summary.text: [a.text for a in each.select("a")] for each in page.select("#card-groups details")
    }
    assert list(tribes) == ["Fox 9", "Oni 9", "Tengu 9", "Cat 5", "Kappa 4"]
    assert "Red Oni" in tribes["Oni 9"]
