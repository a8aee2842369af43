"""`tefuda games`."""

from app.cli.output import AsJson, print_json
from rules.catalog import TEMPLATES, find_game, game_ids


def games(as_json: AsJson = False) -> None:
    """List the games, with their decks and house rules."""
    rulesets = [find_game(id) for id in game_ids()]
    if as_json:
        print_json(
            [
                {
                    "id": ruleset.id,
                    "name": ruleset.name.en,
                    "decks": ruleset.deck_ids,
                    "options": {each.id: each.default for each in ruleset.house_rules},
                    "rules": ruleset.rules,
                }
                for ruleset in rulesets
            ]
        )
        return
    for ruleset in rulesets:
        options = (f"{each.id}={str(each.default).lower()}" for each in ruleset.house_rules)
        print(f"{ruleset.id}: {ruleset.name.en}. {ruleset.words['game.about'].en}")
        print(f"  decks:       {' '.join(ruleset.deck_ids)}")
        print(f"  house rules: {' '.join(options)}\n")
    print(f"Templates for a game of your own, which also play as they are: {' '.join(TEMPLATES)}")
