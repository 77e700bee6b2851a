"""The errors that the user is shown."""


class Refused(Exception):
    """Something that cannot be done. The message says why, in the user's language."""


class BadField(Refused):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
