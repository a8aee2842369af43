"""Any cards on a table that enforces no rules. Each set of cards brings its own table."""
