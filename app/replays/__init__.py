"""Matches that have ended."""
