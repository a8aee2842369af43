"""The one reader of typed deck lists, with or without a card set.

It imports nothing else of Tefuda's, so that the kernel can load a game's bundled decks with it.
`app.workshop.readers.decks` hands it tables and other programs' files, and words its doubts.
"""
