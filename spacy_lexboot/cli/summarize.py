"""`lexboot summarize`."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..errors import LexbootError
from . import options
from .console import say, say_table
from .known import Known, list_paths, with_lists

_SHOWN = 10  # rows of a label in the terminal
_LONGEST_EXAMPLE = 80
_FORMATS = ("table", "csv", "tsv", "json")


def summarize(
    model: options.Model,
    reviews: options.Reviews,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .csv, .tsv or .json file to write.")
    ] = None,
    format_name: Annotated[
        str | None, Option("--format", "-f", metavar="NAME", help="table, csv, tsv or json.")
    ] = None,
    by: Annotated[list[str] | None, Option(metavar="FIELD", help="Split by this field. Repeatable.")] = None,
    by_month: Annotated[
        str | None, Option(metavar="FIELD", help="Split by the month of this date field, and show changes.")
    ] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2026, if no date shows it.")
    ] = None,
    groups: Annotated[Path | None, Option(metavar="FILE", help="Named groups of terms, a line each.")] = None,
    near: Annotated[
        float | None,
        Option(metavar="X", help="A fixed cosine at which terms join a group. With 1, none do."),
    ] = None,
    heads: Annotated[bool, Option("--heads", help="Roll terms up by their head word.")] = False,
    known: Known = None,
    label: Annotated[list[str] | None, Option(metavar="NAME", help="Only this label. Repeatable.")] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help=f"Rows for each label. Default: all; {_SHOWN} in a table."),
    ] = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    n_process: options.Processes = -1,
) -> None:
    """Count each term's mentions, praise and complaints, perhaps by a field or month by month."""
    from ..io.atomic import atomic_file
    from ..io.formats.rows import listed
    from ..io.reviews import NO_RATINGS, read_reviews
    from ..lexicon.storage import fingerprint
    from ..pipeline.hosts import load_model
    from ..summary.counts import count_reviews
    from ..summary.files import write_summary
    from ..summary.groups import Grouping, read_groups, with_members
    from ..summary.rows import summary_parts
    from ..summary.splits import split
    from ..tagging.rows import RowTagger
    from ..workers import Workers

    to_file = output is not None and str(output) != "-"
    format_name = options.output_format(format_name, output, _FORMATS, None if to_file else "table")
    if format_name == "table" and to_file:
        raise LexbootError("The format table is for the terminal. For a file, choose csv, tsv or json.")
    if near is not None and not 0 <= near <= 1:
        raise LexbootError(f"--near is {near}: give a number from 0 to 1.")
    fields = list(dict.fromkeys(by or ()))
    parted = split(read_reviews(reviews, text_field, NO_RATINGS), fields, by_month, day_first)
    named = read_groups(groups) if groups else {}
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    if known:
        tagger.set_lexicon(with_lists(tagger.lexicon, known))
    about = {"model": fingerprint(tagger.lexicon), "threshold": tagger.cut}
    tagger.set_lexicon(with_members(tagger.lexicon, named, tagger.cut))
    if unknown := [name for name in label or () if name not in tagger.labels]:
        raise LexbootError(f"The model has no label {listed(unknown)}. It has {listed(tagger.labels)}.")
    grouping = Grouping(tagger.lexicon, tagger.cut, named, near, heads)

    inputs = [model, *reviews, groups, *list_paths(known)]
    with nullcontext() if format_name == "table" else atomic_file(output or "-", inputs) as draft:
        counts = count_reviews(parted, RowTagger(nlp, tagger), grouping, Workers(n_process))
        parts = (
            (part, counts.reviews[part], [row for row in rows if not label or row["label"] in label])
            for part, rows in summary_parts(counts, bool(by_month))
        )
        if draft:
            parts = ((part, total, _best(rows, top)) for part, total, rows in parts)
            write_summary(draft, format_name, about, fields, bool(by_month), parts, for_excel=to_file)
            say(f"Summarized {counts.reviews.total():,} reviews with the model {about['model']}.", err=True)
        else:
            say(f"Model {about['model']}, threshold {tagger.cut:g}, {counts.reviews.total():,} reviews")
            for part, total, rows in parts:
                _show([*fields, "month"], part, total, rows, top or _SHOWN)


def _best(rows: list[dict[str, Any]], top: int | None) -> list[dict[str, Any]]:
    return [row for _, own in groupby(rows, lambda row: row["label"]) for row in islice(own, top)]


def _show(
    fields: Sequence[str], part: Sequence[str], total: int, rows: list[dict[str, Any]], top: int
) -> None:
    previous = rows[0].get("previous_month") if rows else None
    say()
    if part:
        title = ", ".join(value or f"(no {name})" for name, value in zip(fields, part, strict=False))
        say(f"{title}: {total:,} reviews" + (f", compared with {previous}" if previous else ""))
    if not rows:
        say("No terms found.")
        return
    change = ["change"] if previous else []
    table = [["label", "term", "mentions", "share", *change, "positive", "negative", "opinions", "example"]]
    for row in _best(rows, top):
        words = row["positive_words"] | row["negative_words"]
        example = " ".join(min(row["examples"], key=len, default="").split())
        table.append(
            [
                *(row[name] for name in ("label", "term", "mentions")),
                f"{row['share']:.1%}",
                *("new" if row["new"] else _points(row) for _ in change),
                *(row[name] for name in ("positive", "negative")),
                ", ".join(sorted(words, key=lambda word: -words[word])[:3]),
                example if len(example) <= _LONGEST_EXAMPLE else example[:_LONGEST_EXAMPLE] + "...",
            ]
        )
    say_table(table)
    if previous:
        moved = sorted((row for row in rows if not row["new"]), key=lambda row: -abs(row["share_change"]))
        new = sorted((row for row in rows if row["new"]), key=lambda row: -row["mentions"])
        _list("Changed most", (f"{r['term']} {_points(r)}" for r in moved if r["share_change"]), top)
        _list("New", (f"{row['term']} ({row['mentions']})" for row in new), top)


def _points(row: dict[str, Any]) -> str:
    return f"{100 * row['share_change']:+.1f}"


def _list(title: str, items: Iterable[str], top: int) -> None:
    if shown := list(islice(items, top)):
        say(f"{title}: {', '.join(shown)}")
