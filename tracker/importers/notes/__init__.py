"""A Mystery from a GM's notes, and back.

`files` and `titles` give a tree of `sections`. `guessing` marks each with a kind, which the GM may
change through `sorting`. `reader` then turns the marked tree into a Mystery's parts.
"""
