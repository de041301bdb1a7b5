"""The solver's compiled kernels. They answer one question: can the maximisers make the gain reach a target?

The algorithm is null-window alpha-beta search (`loop`), with move ordering (`ordering`), cut-offs by quick tricks
(`quick_tricks`) and a transposition table (`transpositions`). The rules of a trick are in `trick`, which the advice's
play-outs share. All state is in flat int64 arrays, whose fields `layout` lists: Numba can cache such code, and the
search can pause and go on.
"""
