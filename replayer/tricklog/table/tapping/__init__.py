"""Entering a game from a page: what is offered, and what is taken."""
