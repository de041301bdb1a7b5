"""Events and seasons: who is entered, the draws, the standings and the ladder. There is no terminal in it."""
