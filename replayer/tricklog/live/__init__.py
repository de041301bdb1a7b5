"""Play as it happens: a hand in progress for bots, and the recorder at the table."""
