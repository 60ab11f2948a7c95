"""JSON Lines, and JSON arrays, which are read an item at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ... import limits
from ...errors import LexbootError
from ..decoding import whole_lines
from .rows import Layout, Row, flat, json_value, listed

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")

# pandas writes NaN for a missing value, and scrapers leave raw tabs in strings.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SPACE = re.compile(r"\s*")
# What a web service says of its answer, and what people say in answer to a review.
_STATUS = re.compile(r"(\w+\.)*message$|(error|meta|status)\w*\.", re.IGNORECASE)
_REPLIES = re.compile(r"repl|comments", re.IGNORECASE)
_ITEMS_TO_FIND_TEXT = 100
_BLOCK = 1 << 16


def json_rows(lines: Iterator[str], name: str, suffix: str, layout: Layout) -> Iterator[Row]:
    """Yield the rows of JSON Lines, of a JSON array, or of an object that wraps such an array.

    Args:
        lines: The file's decoded lines.
        name: What messages call the file.
        suffix: Its suffix, which helps to tell JSON Lines from indented JSON.
        layout: The fields that the caller expects.
    """
    head = []
    for line in lines:
        head.append(line)
        if line.strip():
            break
    first = head[-1].strip() if head else ""
    lines = chain(head, lines)
    said_so = suffix in JSON_LINES_SUFFIXES and first != "{"  # jq indents its output by default
    one_a_line = first.startswith("{") and (first.endswith("}") or said_so)
    values = _line_values(lines, name) if one_a_line else _Scanner(lines, name).values()
    is_wrapped = None
    for place, value in values:
        items = _wrapped_items(value, layout) if is_wrapped is not False else []
        is_wrapped = is_wrapped or bool(items)
        for number, item in enumerate(items, 1):
            yield _row(f"{place}, item {number}", item, layout)
        # A later page may be empty.
        if not items and not (is_wrapped and isinstance(value, dict) and [] in flat(value).values()):
            yield _row(place, value, layout)


def _row(place: str, value: Any, layout: Layout) -> Row:
    if isinstance(value, dict):
        return Row(place, value)
    if isinstance(value, str):
        return Row(place, {layout.text_column: value})
    raise LexbootError(f'{place}: expected a JSON object, such as {{"{layout.text_column}": "..."}}.')


def _wrapped_items(value: Any, layout: Layout) -> list[Any]:
    """The rows inside an object such as {"count": 2, "reviews": [...]}, as web services return them."""
    if not isinstance(value, dict):
        return []
    fields = flat(value)
    lists = {key: items for key, items in fields.items() if isinstance(items, list) and items}
    own = [key for key, item in fields.items() if not isinstance(item, list)]
    found = [
        key
        for key, items in lists.items()
        if any(
            isinstance(item, dict) and layout.is_header(list(flat(item)))
            for item in items[:_ITEMS_TO_FIND_TEXT]
        )
        or (isinstance(items[0], str) and len(lists) == 1 and layout.is_header([key]))
    ]
    if len(found) != 1:
        return []
    if layout.is_header(own if _REPLIES.search(found[0]) else [key for key in own if not _STATUS.match(key)]):
        return []
    # Where a file lists shops, each with its reviews, a review must not lose its shop.
    above = found[0].removesuffix(found[0].rpartition(".")[2])
    names = {f"parent_{key}": fields[above + key] for key in ("id", "name") if above + key in own}
    return [names | item if isinstance(item, dict) else item for item in lists[found[0]]]


def _invalid(place: str, error: Exception) -> LexbootError:
    reason = "too deep or too large a value"
    if isinstance(error, json.JSONDecodeError):
        rest = error.doc[error.pos : error.pos + 60].partition("\n")[0]
        reason = f"{error.msg.removesuffix(' at')} at {listed([rest]) if rest else 'the end'}"
    return LexbootError(f"{place}: not valid JSON ({reason}). Mend or remove this row.")


def _line_values(lines: Iterable[str], name: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(whole_lines(lines, name), 1):
        if line.isspace():
            continue
        place = f"{name}, line {number}"
        try:
            value = _DECODER.decode(line)
            if _SURROGATE_ESCAPE.search(line):
                value = json_value(value)
        except (ValueError, RecursionError) as error:
            raise _invalid(place, error) from error
        yield place, value


# No streaming library reads all that exports hold: ijson refuses NaN and raw tabs, and json-stream
# refuses half an emoji. Neither limits the size of a value or names the line of an error.
class _Scanner:
    """Hands the json module one value at a time, so that a large array is never held whole."""

    def __init__(self, lines: Iterator[str], name: str) -> None:
        self._lines = lines
        self._name = name
        self._text = ""
        self._at = 0
        self._line = 1

    def values(self) -> Iterator[tuple[str, Any]]:
        """The items of each top-level array, and each other top-level value."""
        while character := self._next_character():
            if character != "[":
                yield self._place(), self._value()
                continue
            self._move_to(self._at + 1)
            number = 0
            while self._next_character() != "]":
                number += 1
                yield f"{self._place()}, item {number}", self._value()
                if self._next_character() == ",":
                    self._move_to(self._at + 1)
                elif self._next_character() != "]":
                    raise LexbootError(
                        f"{self._place()}: not valid JSON (no ',' or ']' after item {number}). "
                        "Check that the file is whole."
                    )
            self._move_to(self._at + 1)

    def _place(self, later_lines: int = 0) -> str:
        return f"{self._name}, line {self._line + later_lines}"

    def _move_to(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _read_more(self) -> bool:
        """At least double the unread text, so that retrying a long value takes linear time."""
        parts = [self._text[self._at :]]
        wanted = max(_BLOCK, len(parts[0]))
        while wanted > 0 and (line := next(self._lines, "")):
            parts.append(line)
            wanted -= len(line)
        self._text, self._at = "".join(parts), 0
        return len(parts) > 1

    def _next_character(self) -> str:
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._move_to(space.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                if _SURROGATE_ESCAPE.search(self._text, self._at, end):
                    value = json_value(value)
            except json.JSONDecodeError as error:
                place = self._place(self._text.count("\n", self._at, error.pos))
                # Where the text only ran out, the error is at its end, or in a string that reaches it.
                ran_out = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                if ran_out and len(self._text) - self._at > limits.MAX_ROW_CHARACTERS:
                    raise limits.row_too_long(self._place()) from error
                if not (ran_out and self._read_more()):
                    raise _invalid(place, error) from error
            except (ValueError, RecursionError) as error:
                raise _invalid(self._place(), error) from error
            else:
                self._move_to(end)
                return value
