"""The advice's compiled kernels: deals are weighed by the bidding, and played out by habit.

`weighing` samples the deals, `playout` plays each out, `habits` chooses each card, and `strength` values a declarer's
hand. `fields` gives their data layout. The rules of a trick are the solver's, in solver/search/trick.py.
"""
