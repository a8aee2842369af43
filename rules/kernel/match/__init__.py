"""A whole match: its ruleset, its driver, its record and its undo history."""
