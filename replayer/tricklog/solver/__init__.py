"""Exact search with all cards face up. Nothing imports it until a hand needs it, since Numba is slow to load."""
