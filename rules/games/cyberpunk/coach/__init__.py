"""What the bots know of Cyberpunk. Everything is counted in cards.

`goals` reads a sponsor's way to win, `card_values` prices cards by it, `fight` foresees one fight,
`planning` picks teams and `forecast` weighs the run under way. `ratings` rates the options, with
`shopping`, `legwork`, `runs` and `effects`.
"""
