"""Text for people to read, in a terminal or a notebook."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from .table_writer import Table

# Controls, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Escape the line breaks and control characters in `text`, so that it cannot control the terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


class Printout(str):
    """Lines and tables as a command prints them. A notebook shows it as it reads, without quotes."""

    __slots__ = ()

    @classmethod
    def of(cls, parts: Iterable[str | Table]) -> Printout:
        """Join `parts`, which are lines and tables, aligning the columns and escaping control characters."""
        lines = (_aligned(part) if isinstance(part, Table) else [printable(part)] for part in parts)
        return cls("\n".join(chain.from_iterable(lines)))

    def __repr__(self) -> str:
        return str(self)


def counted(number: int, singular: str, plural: str = "") -> str:
    """Put a `number` before its noun, as in "1 row" and "1,200 rows". `plural` is for an irregular one."""
    return f"{number:,} {agreeing(number, singular, plural)}"


def agreeing(number: int, singular: str, plural: str = "") -> str:
    """Return the `singular` of a noun or verb if `number` is 1, and else its `plural` or "s" form."""
    return singular if number == 1 else plural or f"{singular}s"


def first_few(texts: Iterable[str], most: int) -> str:
    """Join up to `most` distinct `texts` with commas, and say how many more there are."""
    distinct = list(dict.fromkeys(texts))
    more = f", and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + more


def html_table(table: Table, caption: str) -> str:
    """Render `table` with its `caption` as HTML for Jupyter, escaping every cell."""

    def row(tag: str, cells: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    rows = row("th", table.columns) + "".join(row("td", cells) for cells in table.rows)
    # These classes keep MathJax from reading the text between two dollar signs.
    opening = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}<caption>{html.escape(caption)}</caption>{rows}</table>"


def _aligned(table: Table) -> list[str]:
    rows = [table.columns, *table.rows]
    cells = [[f"{c:.3f}" if isinstance(c, float) else printable(str(c)) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in cells]
