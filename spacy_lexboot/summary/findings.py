"""From selected reviews to what they say of each theme or term. Summaries and reports both start here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..io.reviews import Review
from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import Seeds
from ..tagging.rows import RowTagger, in_batches
from ..workers import Workers
from .figures import Lines
from .groups import Grouping, with_members
from .near import SAME_TERM
from .remarks import Scanner, collect_remarks
from .selection import ReviewSet
lazy from .themes.drafting import draft_themes

_SAMPLE_CHARACTERS = 4_000_000  # from which themes are drafted


@dataclass
class Findings:
    """What a set of reviews says.

    Attributes:
        reviews: The reviews.
        lexicon: The lexicon that tagged them, with the groups' terms added.
        lines: Their remarks, gathered by term or group.
    """

    reviews: ReviewSet
    lexicon: Lexicon
    lines: Lines


def choose_themes(reviews: ReviewSet, tagger: RowTagger, workers: Workers) -> Seeds:
    """Draft themes from a sample of `reviews`, which `tagger` reads on `workers`."""
    texts, ratings = reviews.sample(_SAMPLE_CHARACTERS)
    batches = ([review.text for review in batch] for batch in in_batches(Review(t, None, {}) for t in texts))
    with collect_remarks(batches, tagger, workers, step="Drafting themes") as remarks:
        return draft_themes(texts, ratings, remarks, tagger.lexicon)


def with_groups(tagger: RowTagger, groups: Seeds) -> RowTagger:
    """Return a tagger like `tagger` that also finds every term of `groups`."""
    own = tagger.annotator
    if (widened := with_members(own.lexicon, groups)) is own.lexicon:
        return tagger
    return replace(tagger, annotator=replace(own, learned=replace(widened, threshold=own.learned.threshold)))


@contextmanager
def gather_findings(
    reviews: ReviewSet,
    tagger: RowTagger,
    workers: Workers,
    groups: Seeds,
    near: float | None = None,
    heads: bool = False,
    *,
    named_only: bool,
    scanner: Scanner | None = None,
) -> Iterator[Findings]:
    """Tag reviews, and keep what they say for the length of a `with` block.

    Args:
        reviews: The reviews.
        tagger: Tags them.
        workers: Where it tags.
        groups: The named groups of terms.
        near: See `Grouping`.
        heads: See `Grouping`.
        named_only: Leave out the terms that are in none of the groups.
        scanner: Finds anything more that is wanted of each batch.
    """
    tagger = with_groups(tagger, groups)
    # A theme's near terms would not show in its file, so only other spellings join it.
    grouping = Grouping(tagger.lexicon, groups, SAME_TERM if named_only and near is None else near, heads)
    with collect_remarks(reviews.batches, tagger, workers, scanner) as remarks:
        yield Findings(reviews, tagger.lexicon, Lines.of(remarks, grouping, named_only))
