"""Card text as players write it: reading it into the same trees, and printing those trees as it."""
