"""Trick Game Notation: split a file into games, parse their lines, and write them back."""
