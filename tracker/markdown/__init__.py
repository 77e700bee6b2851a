"""All that the tracker knows about Markdown. Everything else reads the tokens that `parser` gives.

The parser takes a while to import, so `plain` and `public` load it only for text that has marks.
"""
