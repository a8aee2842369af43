"""Playing an experiment's games: in this process, in a pool, or on a cluster."""
