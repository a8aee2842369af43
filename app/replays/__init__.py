"""Studying matches that have ended: the library, replays, replay files and reports."""
