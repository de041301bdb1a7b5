"""The inner loop: can one team make the gain reach a target, against the other?

Cards are bits of one word, in a lane for each suit, with trumps or a free joker on top. After each
trick the gaps are closed, so a position is its relative ranks, and touching bits are equal cards.
Only a lane whose cards count differently, the queen apart, is fixed: there each card keeps its bit.
All state is in flat arrays: Numba can cache such code, and the search can pause and go on.
Where a team plays for tricks, an answer comes with the top cards whose ranks mattered to it. It then holds for every
position with those cards and the same suit lengths, and for any other small card of the suit (partition search).
"""
