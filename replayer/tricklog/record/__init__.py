"""What was written: cards, calls, lines and games, with findings and source positions."""
