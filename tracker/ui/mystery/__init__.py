"""The Mystery: preparing it, reading it, and putting it on the table."""
