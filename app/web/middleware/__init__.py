"""Checks and limits that every request passes before it reaches a route."""
