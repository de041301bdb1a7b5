"""A game being entered or annotated. It has no terminal in it."""
