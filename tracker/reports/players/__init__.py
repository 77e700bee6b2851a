"""What the players see, in plain words, worked out once for the page, the book and `show`."""
