"""What the bots know of Cyberpunk. Everything is counted in cards.

`aims` reads a sponsor's way to win, `market` prices cards by it, `clash` foresees one fight,
`planning` picks teams and `standoff` weighs the run under way. `advice` rates the options, with
`legwork`, `runs` and `boons`.
"""
