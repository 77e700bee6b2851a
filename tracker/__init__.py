"""A terminal campaign tracker for the game master of Tales from the Loop."""

__version__ = "1.0.0"
