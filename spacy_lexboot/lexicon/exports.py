"""A lexicon as tables and as JSON, for spreadsheets and other programs."""

import json
from collections.abc import Iterator

import spacy
from spacy.language import Language

from ..io.outputs import OutputPath, output_format
from ..io.table_writer import TABLE_FORMATS, Table
from .decision_files import DECISION_COLUMNS, decision_row
from .decisions import History
from .lexicon import Lexicon

TERM_COLUMNS = ("label", "term", "score", "frequency", "round", "polarity")
PATTERN_COLUMNS = ("label", "pattern", "score", "members", "terms", "frequency")


def term_table(lexicon: Lexicon, label: str | None = None) -> Table:
    """Tabulate the trusted terms of `lexicon`, for one `label` or for all, best first within each label."""
    return Table(
        TERM_COLUMNS, [[getattr(entry, name) for name in TERM_COLUMNS] for entry in lexicon.trusted(label)]
    )


def pattern_table(lexicon: Lexicon, label: str | None = None, lowest: float | None = None) -> Table:
    """Tabulate a lexicon's patterns, with their scores and counts.

    Args:
        lexicon: The lexicon.
        label: List only this label's patterns.
        lowest: The lowest score to list.
    """
    patterns = (pattern for pattern in lexicon.patterns if label in (None, pattern.label))
    return Table(
        PATTERN_COLUMNS, [pattern for pattern in patterns if lowest is None or pattern.score >= lowest]
    )


def decision_table(lexicon: Lexicon) -> Table:
    """Tabulate all the decisions stored in `lexicon`, in a form that `read_decisions` reads."""
    return Table(DECISION_COLUMNS, list(map(decision_row, History.of(lexicon).decisions)))


def lexicon_json(lexicon: Lexicon, name: str) -> str:
    """Return the trusted entries and the patterns of `lexicon` as JSON. `name` is the model's fingerprint."""
    whole = {
        "model": name,
        "threshold": lexicon.threshold,
        "labels": list(lexicon.labels),
        "terms": [entry._asdict() for entry in lexicon],
        "patterns": [dict(zip(PATTERN_COLUMNS, pattern, strict=True)) for pattern in lexicon.patterns],
    }
    return json.dumps(whole) + "\n"


def ruler_patterns(lexicon: Lexicon, nlp: Language) -> Iterator[str]:
    """Yield JSON Lines of patterns for spaCy's rulers, which match the trusted terms in any case.

    Args:
        lexicon: The terms and their variant spellings.
        nlp: A spelling gets a pattern for this pipeline's tokens, and one for those of spaCy's own tokenizer.
    """
    tokenizers = [spacy.blank(nlp.lang or "xx").tokenizer, nlp.tokenizer]
    written: set[tuple[str, ...]] = set()
    # A ruler has no context to choose by, so a spelling goes to the user's label, or else the likeliest.
    for entry in sorted(lexicon, key=lambda entry: (not entry.is_given, -entry.score)):
        forms = [entry.term, *entry.variants]
        forms += [form.replace("'", "\u2019") for form in forms if "'" in form]
        for form in forms:
            is_plain = form.isascii() and form.replace(" ", "").isalpha()
            for tokenize in tokenizers[:1] if is_plain and nlp.lang == "en" else tokenizers:
                words = tuple(token.text.lower() for token in tokenize(form))
                if words and words not in written:
                    written.add(words)
                    pattern = [{"LOWER": word} for word in words]
                    yield json.dumps({"label": entry.label, "pattern": pattern, "id": entry.term}) + "\n"


def export_formats(named: str | None, output: OutputPath) -> tuple[str, str]:
    """Decide what to export, and in which file format.

    Args:
        named: The format that the user named, if any.
        output: The output, whose suffix decides otherwise.

    Returns:
        The content ("terms", "patterns", "decisions", "json" or "ruler") and the file's format.
    """
    if named and (kind := named.lower()) in ("patterns", "decisions"):
        return kind, output_format(None, output, TABLE_FORMATS, "tsv")
    formats = ("tsv", "csv", "json", "patterns", "decisions", "ruler", "xlsx", "parquet")
    name = output_format(named, output, formats, "tsv", {"jsonl": "ruler", "ndjson": "ruler"})
    return (
        (name, "tsv")
        if name in ("patterns", "decisions")
        else ("terms" if name in TABLE_FORMATS else name, name)
    )
