"""Phrases that need more of the runtime than one use of one line: keywords, choices, tokens and time."""
