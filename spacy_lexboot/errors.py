"""The error that users are meant to read."""


class LexbootError(ValueError):
    """Bad input or use. The message names the cause and the fix, and needs no traceback."""
