"""A designer's own game in the workshop: starting one, its rules text, bots' checks, and its file."""
