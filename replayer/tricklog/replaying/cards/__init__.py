"""Who held and played what: a hand's lines, driven through the engine."""
