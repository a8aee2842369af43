"""Playing a test's table by its game's coach."""


def advised(game):
    """The option that the coach rates best, as its verb and its cards' names."""
    return _words(_best(game))


def follow_advice(game, limit=60):
    """Answer for every seat until the turn or the match is over."""
    turn = game.turn
    for _ in range(limit):
        if game.result or game.turn != turn:
            return
        game.match.answer(_best(game))
    raise AssertionError(f"the coach dithers: {game}")


def lead(game, seat):
    return game.match.terms.ruleset.coach.lead(game.match.game, seat.number)


def _best(game):
    match = game.match
    ratings = match.terms.ruleset.coach.rate(match.game, match.question, match.options)
    return match.options[ratings.index(max(ratings))]


def _words(option):
    return (option.verb, *(card.face.name.en for card in option.cards))
