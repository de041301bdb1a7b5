"""The movements. Each is given what has happened, and gives the next round; `seating` writes it."""
