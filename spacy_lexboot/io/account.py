"""What a reader found in its input and what it left out, to be told in one line."""

from collections import Counter, defaultdict

from ..errors import logger
from .printing import counted, first_few


class Account:
    """The readers of each format add to this as they go.

    Attributes:
        rows: How many rows were read.
        found: The names of what was used, by its kind, such as "text" or "encoding".
    """

    def __init__(self) -> None:
        self.rows = 0
        self.found: dict[str, dict[str, None]] = defaultdict(dict)
        self._skipped: Counter[tuple[str, str]] = Counter()

    def note(self, kind: str, *names: str) -> None:
        """Record the `names` of one `kind` of thing."""
        self.found[kind] |= dict.fromkeys(names)

    def skip(self, noun: str, which: str) -> None:
        """Count one `noun` that was left out. `which` follows it, as in "row" and "of totals"."""
        self._skipped[noun, which] += 1

    def tell(self, name: str, whole: bool = True) -> None:
        """Log what was read from the input `name`, which was not `whole` if the caller stopped early."""
        kinds = sorted(self.found, key=lambda kind: kind == "encoding")  # after the columns
        parts = [f"{kind} {first_few(self.found[kind], 5) or 'none'}" for kind in kinds]
        skipped = [f"{counted(count, noun)} {which}" for (noun, which), count in self._skipped.items()]
        parts += [f"skipped {first_few(skipped, 8)}"] * bool(skipped)
        start = f"Read {'' if whole else 'the first '}{counted(self.rows, 'row')} from {name}"
        logger.info("%s.", f"{start}: {'; '.join(parts)}" if parts else start)

    @property
    def has_skipped(self) -> bool:
        """Whether anything was left out."""
        return bool(self._skipped)
