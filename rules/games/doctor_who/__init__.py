"""Doctor Who: two players fight in the past, the present and the future, to run down each other's time."""
