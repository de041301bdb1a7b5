"""The compiled part: deals are weighed by the bidding, and played out by habit."""
