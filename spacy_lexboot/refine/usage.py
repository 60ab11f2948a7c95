"""How reviews use one term, and what the tagger makes of it there."""

from collections.abc import Iterable, Sequence

from ..io.reviews import Review
from ..io.table_writer import Table
from ..lexicon.lexicon import Entry
from ..tagging.concordance import Concordance
from ..tagging.rows import RowTagger, TaggedRow, in_batches
from ..text.sentences import excerpt_of
from ..text.shards import Shard
from ..text.spelling import Spelling
from ..workers import Workers

_EXAMPLES = 5
_HOW = {"lexicon": "", "head": ", by its head", "pattern": ", by its context"}


def show_usage(
    term: str, reviews: Iterable[Review], tagger: RowTagger, workers: Workers
) -> list[str | Table]:
    """Show a term's first few mentions and how each is tagged, as lines and tables to print.

    Args:
        term: The term, in any spelling.
        reviews: The reviews to search. Reading stops once there are enough examples.
        tagger: Tags the examples.
        workers: The workers that search.
    """
    lexicon = tagger.lexicon
    known = [lexicon.entries[row] for row in lexicon.rows(term)]
    forms = [term, *(form for entry in known for form in (entry.term, *entry.variants))]
    concordance = Concordance(lexicon.spelling, [forms])
    found: dict[str, tuple[str, int, int]] = {}
    for mentions in workers.stream(_mentions, in_batches(reviews), concordance):
        for text, start, end in mentions:
            found.setdefault("{}[{}]{}".format(*excerpt_of(text, start, end)), (text, start, end))
        if len(found) >= _EXAMPLES:
            break
    if not found:
        return ["", "The reviews do not mention it."]
    chosen = list(found.items())[:_EXAMPLES]
    rows = tagger([text for _, (text, _, _) in chosen])
    verdicts = [
        (_verdict(row, start, end), example)
        for (example, (_, start, end)), row in zip(chosen, rows, strict=True)
    ]
    return ["", Table(("Tagged as", "Examples" if len(found) >= _EXAMPLES else "All examples"), verdicts)]


def first_examples(spelling: Spelling, entries: Sequence[Entry], reviews: Iterable[Review]) -> list[str]:
    """Return the first sentence that mentions each entry, or "" if none does.

    Args:
        spelling: Which spellings are the same term.
        entries: The entries to find.
        reviews: The reviews to search. Reading stops once every entry has an example.
    """
    concordance = Concordance(spelling, [(entry.term, *entry.variants) for entry in entries])
    examples = [""] * len(entries)
    for batch in in_batches(reviews):
        texts = [review.text for review in batch]
        for term, owner, start, end in concordance(Shard.from_texts(texts)).tolist():
            examples[term] = examples[term] or "".join(excerpt_of(texts[owner], start, end))
        if all(examples):
            break
    return examples


def _mentions(reviews: Sequence[Review], concordance: Concordance) -> list[tuple[str, int, int]]:
    texts = [review.text for review in reviews]
    found = concordance(Shard.from_texts(texts))
    return [(texts[owner], start, end) for _, owner, start, end in found.tolist()]


def _verdict(row: TaggedRow, start: int, end: int) -> str:
    spans = [span for span in row["spans"] if span["start"] < end and start < span["end"]]
    if not spans:
        return "nothing"
    span = spans[-1]
    other = "" if (span["start"], span["end"]) == (start, end) else f" ({span['term']})"
    return f"{span['label']} {span['score']:.2f}{other}{_HOW.get(span['source'], '')}"
