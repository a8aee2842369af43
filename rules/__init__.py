"""Game rules as a pure library: no web, database, clock or global random state."""
