"""Count what reviews say about each term or group of terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..io.reviews import Review
from ..tagging.rows import RowTagger, TaggedRow, in_batches, opinions_by_span
from ..text.sentences import Sentences
from ..workers import Workers
from .groups import Grouping, Line
from .splits import Part

EXAMPLES = 3


@dataclass(slots=True)
class LineCounts:
    """The counts for one line of a summary: a term or a group of terms, within one part."""

    reviews: int = 0  # the reviews that mention it
    without_target: int = 0  # its mentions as an opinion that is linked to no target
    terms: dict[tuple[str, str], int] = field(default_factory=dict)  # mentions, by label and term
    opinions: dict[tuple[str, str], int] = field(default_factory=dict)  # by polarity and words
    examples: dict[str, list[str]] = field(default_factory=dict)  # by polarity, which may be ""

    def add(self, other: LineCounts) -> None:
        """Add the counts of `other`, and its examples while there is room."""
        self.reviews += other.reviews
        self.without_target += other.without_target
        for own, more in ((self.terms, other.terms), (self.opinions, other.opinions)):
            for key, count in more.items():
                own[key] = own.get(key, 0) + count
        for polarity, sentences in other.examples.items():
            if len(kept := self.examples.get(polarity, [])) < EXAMPLES:
                self.examples[polarity] = list(dict.fromkeys(kept + sentences))[:EXAMPLES]


@dataclass
class SummaryCounts:
    """The number of reviews in each part of a summary, and the counts for each of the part's lines."""

    reviews: Counter[Part] = field(default_factory=Counter)
    tallies: dict[tuple[Part, Line], LineCounts] = field(default_factory=lambda: defaultdict(LineCounts))

    def add(self, other: SummaryCounts) -> None:
        """Add the counts of `other`, which must not be used afterwards, as the two may share objects."""
        self.reviews.update(other.reviews)
        for key, tally in other.tallies.items():
            if self.tallies.setdefault(key, tally) is not tally:
                self.tallies[key].add(tally)


def count_reviews(
    reviews: Iterable[tuple[Review, Part]], tagger: RowTagger, grouping: Grouping, workers: Workers
) -> SummaryCounts:
    """Tag reviews, and count their mentions and opinions.

    Args:
        reviews: Each review with its part of the summary, from `split`.
        tagger: Tags each batch.
        grouping: Gives each term its line.
        workers: The workers that tag and count.
    """
    counts = SummaryCounts()
    batches = in_batches(review._replace(fields={"part": part}) for review, part in reviews)
    for more in workers.stream(_count_batch, batches, tagger, grouping, step="Tagging"):
        counts.add(more)
    return counts


def _count_batch(reviews: Sequence[Review], tagger: RowTagger, grouping: Grouping) -> SummaryCounts:
    texts = [review.text for review in reviews]
    parts = [review.fields["part"] for review in reviews]
    return count_lines(zip(texts, parts, tagger(texts), strict=True), grouping)


def count_lines(tagged: Iterable[tuple[str, Part, TaggedRow]], grouping: Grouping) -> SummaryCounts:
    """Count the mentions and opinions in reviews that are already tagged.

    Args:
        tagged: Each review's text, its part, and what a `RowTagger` added to its row.
        grouping: Gives each term its line.
    """
    counts = SummaryCounts()
    for text, part, row in tagged:
        counts.reviews[part] += 1
        said, linked = opinions_by_span(row), {link["opinion"] for link in row.get("opinions", ())}
        sentences, seen = None, set()
        for number, span in enumerate(row["spans"]):
            term = span["label"], span["term"]
            line = grouping[term]
            tally = counts.tallies[part, line]
            tally.terms[term] = tally.terms.get(term, 0) + 1
            tally.reviews += line not in seen
            tally.without_target += "polarity" in span and number not in linked
            seen.add(line)
            polarity = ""
            for opinion in said.get(number, ()):
                tally.opinions[opinion] = tally.opinions.get(opinion, 0) + 1
                polarity = opinion[0]
            if len(examples := tally.examples.setdefault(polarity, [])) < EXAMPLES:
                sentences = sentences or Sentences(text)
                if (sentence := sentences.around(span["start"], span["end"])) not in examples:
                    examples.append(sentence)
    return counts
