"""What carries effects out at a table."""
