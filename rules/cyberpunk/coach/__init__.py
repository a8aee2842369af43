"""What the bots know of Cyberpunk. Everything is counted in cards.

`aims` reads a sponsor's way to win, `market` prices cards by it, `clash` foresees one fight,
`planning` picks teams, and `advice` rates the options.
"""
