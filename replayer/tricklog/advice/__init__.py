"""What each choice is worth on what one seat knew. It is imported only when asked, since Numba is slow to load."""
