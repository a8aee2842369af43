"""Searches: experiments that choose each round of games by the rounds before it."""
