"""Paths in, games out: finding files, importing, tidying, locking and writing."""
