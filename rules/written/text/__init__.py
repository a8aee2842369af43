"""Reading and writing the rules text: its sections, names, lines and rulebook."""
