"""The error that users are meant to read, and the logger of progress and warnings."""

import logging

logger = logging.getLogger("spacy_lexboot")


class LexbootError(ValueError):
    """Bad input or use. The message names the cause and the fix, and needs no traceback.

    A message names arguments and functions as Python has them, in backticks: `text_field=...`, `fresh=True`,
    `lexboot.learn`. The command line rewrites those as its own options and commands.
    """


def require_at_least(lowest: float, **settings: float) -> None:
    """Raise a LexbootError that names the first of `settings` that is under `lowest` or is NaN."""
    for name, value in settings.items():
        if not value >= lowest:
            raise LexbootError(f"The setting {name} is {value}: give {lowest} or more.")
