"""Completion and the reference, for whoever writes a line."""
