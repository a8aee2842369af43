"""What the bots know of Doctor Who: `outlook` foresees fights, and `advice` rates the options."""
