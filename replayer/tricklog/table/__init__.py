"""A game being entered or annotated, with no files, HTTP or terminal in it.

`prompt` says what the game wants next, and `apply` makes a command's change. `recorder`, `lines` and `tapping` read
what a person or a program sends into commands.
"""
