"""Ask questions of many hands: find them, cut them out, lay them flat, and sum up each player."""
