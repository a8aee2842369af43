"""A run, from sending a team to its way home, and the roles.

The sources leave out the fight and most of the roles' details, so those are our reconstruction.
"""
