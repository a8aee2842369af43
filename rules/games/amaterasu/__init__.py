"""Amaterasu Card Game: teams roll dice for the right to summon yokai, and any damage puts a player out."""
