"""Rank the players of many games."""
