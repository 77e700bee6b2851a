"""Between a campaign's Mysteries and their outlines: `intake` one way, `outlining` the other."""
