"""Read the data in a report, without a browser."""

import json
import re


def part_of(page, name):
    return json.loads(re.search(f'<script id="{name}-data"[^>]*>(.*?)</script>', page, re.S)[1])


def _marked(term, sign, text, before="", after=""):
    return f"{before}[{text}]{after}"


def quotes_of(page):
    """The text of each quote, with its spans in brackets."""
    return [
        "".join(piece if isinstance(piece, str) else _marked(*piece) for piece in pieces)
        for _, pieces, _ in part_of(page, "quotes")["passages"]
    ]


def examples_of(page):
    """The quotes that the editor shows for each term."""
    lexicon, quotes = part_of(page, "lexicon"), quotes_of(page)
    rows = (
        dict(zip(lexicon["columns"]["terms"], row, strict=False))
        for label in lexicon["rows"]
        for row in label["terms"]
    )
    return {row["term"]: [quotes[number] for number in row.get("examples", [])] for row in rows}
