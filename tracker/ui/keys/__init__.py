"""One registry of commands behind the keys, the key bar, help, the palette and the docs."""
