"""The error that users are meant to read."""


class LexbootError(ValueError):
    """Bad input or use. The message names the cause and the fix, and needs no traceback."""


def require_at_least(lowest: float, **settings: float) -> None:
    for name, value in settings.items():
        if not value >= lowest:
            raise LexbootError(f"The setting {name} is {value}: give {lowest} or more.")
