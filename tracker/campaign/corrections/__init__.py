"""Changing the past, in such a way that all that came after could still have happened."""
