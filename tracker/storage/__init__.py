"""The TinyDB file: atomic saves, its lock, backups, the format version, and where files live."""
