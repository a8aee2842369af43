"""A run, from sending a team to its way home, and the roles.

The source leaves out the fight and the roles' details, so most of this is our reconstruction.
"""
