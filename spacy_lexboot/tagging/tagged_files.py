"""Tag a stream of reviews into a file."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from ..io.outputs import OutputPath, output_format
from ..io.reviews import Review
from ..io.table_writer import TABLE_FORMATS
from ..workers import Workers
from .mention_table import mention_rows, write_mentions
from .rows import Render, RowTagger, json_lines, tag_reviews


def tagged_format(named: str | None, output: OutputPath) -> str:
    """Return the format that the user `named`, or else that of the suffix of `output`, or else JSON Lines."""
    formats = ("jsonl", "json", *TABLE_FORMATS, "spacy")
    return output_format(named, output, formats, "jsonl", {"ndjson": "jsonl"})


def write_tagged(
    reviews: Iterable[Review],
    tagger: RowTagger,
    workers: Workers,
    file: IO[bytes],
    format_name: str,
    for_excel: bool,
) -> int:
    """Tag reviews and write them as they come.

    Args:
        reviews: The reviews.
        tagger: Tags each batch.
        workers: Where it does that.
        file: The binary file to write.
        format_name: What `tagged_format` returned.
        for_excel: Start CSV with a byte order mark.

    Returns:
        The number of reviews.
    """
    total = 0

    def batches(render: Render) -> Iterator[Any]:
        nonlocal total
        for count, batch in tag_reviews(reviews, tagger, workers, render):
            total += count
            yield batch

    if format_name == "jsonl":
        file.writelines(batches(json_lines))
    elif format_name == "json":
        file.write(b"[")
        for number, lines in enumerate(batches(json_lines)):
            file.write(b"," * bool(number) + b"\n" + lines[:-1].replace(b"\n", b",\n"))
        file.write(b"\n]\n")
    else:
        write_mentions(batches(mention_rows), file, format_name, for_excel)
    return total
