"""The table: where every card lies, who knows it, and each change to that."""
