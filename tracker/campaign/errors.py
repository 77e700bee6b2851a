class Refused(Exception):
    """Something that cannot be done. The message says why, in the user's language."""
