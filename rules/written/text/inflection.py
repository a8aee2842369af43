"""The forms of a designer's English names: plurals, and a move's name as a verb."""

import re

_PAST = {
    "bet": "bet", "bid": "bid", "build": "built", "buy": "bought", "cast": "cast", "catch": "caught",
    "choose": "chosen", "cut": "cut", "deal": "dealt", "dig": "dug", "draw": "drawn", "feed": "fed",
    "fight": "fought", "give": "given", "hide": "hidden", "hit": "hit", "hold": "held", "keep": "kept",
    "lay": "laid", "lead": "led", "make": "made", "pay": "paid", "put": "put", "sell": "sold", "set": "set",
    "shoot": "shot", "spend": "spent", "steal": "stolen", "strike": "struck", "take": "taken",
}  # fmt: skip
_SHORT = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")

_NOUN = re.compile(r".*[aeiouy].*(ing|ion|ment|ness|ity|ery|ual)|prayer|power")
_AFTER_A_VERB = ("a", "an", "the", "your", "all", "up", "down", "in", "out", "on", "off", "back", "away")


def with_s(word: str) -> str:
    """Return a noun's plural, or a verb as it follows "it". A word that is not English stays as it is."""
    if not (word[-1:].isascii() and word[-1:].isalpha()):
        return word
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def singular(noun: str) -> str:
    """Return a noun without its plural ending, if it has one."""
    guesses = (noun.removesuffix("ies") + "y", noun.removesuffix("s"), noun.removesuffix("es"))
    fitting = [each for each in guesses if with_s(each) == noun and not noun.endswith(("ss", "us"))]
    return min(fitting, key=len, default=noun)


def _stem(verb: str) -> str:
    return verb + verb[-1] if _SHORT.fullmatch(verb) else verb.removesuffix("e")


def is_noun(name: str) -> bool:
    """Return whether a move's name is likely a noun, such as "offering" or "hero power", and no verb."""
    first, *rest = name.split() or [""]
    if not name.isascii() or first in _PAST or (rest and rest[0] in _AFTER_A_VERB):
        return False
    return any(_NOUN.fullmatch(word) for word in (first, *rest[-1:]))


def verb_forms(name: str) -> tuple[str, str, str]:
    """Return a move's name as in "it attacks", "attacking" and "attacked". Its first word is the verb."""
    verb, space, rest = name.partition(" ")
    if not verb.isascii():
        return name, name, name
    past = _PAST.get(verb) or (verb[:-1] + "ied" if re.search("[^aeiou]y$", verb) else _stem(verb) + "ed")
    return with_s(verb) + space + rest, f"{_stem(verb)}ing{space}{rest}", past + space + rest
