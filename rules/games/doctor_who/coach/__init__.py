"""What the bots know of Doctor Who: `forecast` foresees fights, and `advice` rates the options."""
