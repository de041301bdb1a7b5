"""What each choice is worth on what one seat knew. It is imported only when asked, since Numba is slow to load."""

SAMPLES = 1000  # the deals for each decision
