"""Render reports for a terminal, a page or a program. Views decide nothing."""
