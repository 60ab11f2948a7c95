"""The stated limits on input. Each is well above real use, and input past it is refused at once."""

from .errors import LexbootError

MAX_REVIEW_CHARACTERS = 1_000_000
# A row holds a review and its other fields, and JSON may spend 12 characters on an emoji.
MAX_ROW_CHARACTERS = 16_000_000
MAX_LABELS = 100
MAX_SEEDS_PER_LABEL = 10_000
MAX_TERM_CHARACTERS = 200
MAX_SEEDS_FILE_CHARACTERS = 1_000_000


def past_limit(place: str, what: str, limit: int, fix: str) -> LexbootError:
    """Make the error for input that is past a limit.

    Args:
        place: Where the input is, such as a file and line.
        what: What is wrong, with {} where "the limit of N" goes.
        limit: The limit.
        fix: A sentence that tells the user what to do.
    """
    return LexbootError(f"{place}: {what.format(f'the limit of {limit:,}')}. {fix}")


def check_review_length(text: str, place: str) -> None:
    """Raise a LexbootError that names `place` if the review's `text` is too long."""
    if len(text) > MAX_REVIEW_CHARACTERS:
        what = f"the review has {len(text):,} characters, over {{}}"
        raise past_limit(place, what, MAX_REVIEW_CHARACTERS, "Split it or remove it.")


def check_term_length(term: str, place: str) -> None:
    """Raise a LexbootError that names `place` if `term` is too long."""
    if len(term) > MAX_TERM_CHARACTERS:
        what = f"a term has {len(term):,} characters, over {{}}"
        raise past_limit(place, what, MAX_TERM_CHARACTERS, "Give one word or short phrase for each entry.")


def row_too_long(place: str) -> LexbootError:
    """Make the error for a row at `place` that is past the row limit."""
    fix = "Look for a quote that is never closed, or save the file with one review on each line."
    return past_limit(place, "the row is over {} characters", MAX_ROW_CHARACTERS, fix)
