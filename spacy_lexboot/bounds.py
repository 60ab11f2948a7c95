"""Check the numbers in a config."""

from .errors import LexbootError


def require_at_least(lowest: float, **settings: float) -> None:
    for name, value in settings.items():
        if not value >= lowest:
            raise LexbootError(f"The setting {name} is {value}: give {lowest} or more.")
