"""Turning an experiment's totals into figures, sentences and tables."""
