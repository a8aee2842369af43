"""The turn, the fight and the roles' details, which the source leaves out.

All that is here is our reconstruction, kept apart so that the published rules can take its place.
"""
