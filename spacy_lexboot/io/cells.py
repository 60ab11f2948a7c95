"""Keep users' text as text in a spreadsheet's cells and in JSON."""

import re
from collections.abc import Iterable, Sequence

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
# A whole number with a plus sign is more often a telephone number, whose sign a spreadsheet would drop.
_NUMBER = re.compile(r"(-|\+(?=\d+[.,]\d+$))(\d+([.,]\d+)*|\.\d+)([eE][+-]?\d+)? ?%?")


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before `text` if a spreadsheet would otherwise run it as a formula."""
    return f"'{text}" if _starts_as_formula(text) and not _NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """Undo `spreadsheet_text` on a `cell`."""
    return cell.removeprefix("'") if _starts_as_formula(cell) else cell


def _starts_as_formula(text: str) -> bool:
    return text.lstrip(" '").startswith(_FORMULA_STARTS)


def table_text(text: str) -> str:
    """Make `text` safe to open and print: guard formulas, and blank controls but tabs and line breaks.

    Only the guard changes its length.
    """
    if not text.isprintable():
        text = re.sub("\r(?!\n)", "\n", _CONTROLS.sub(" ", text))
    return spreadsheet_text(text)


def own_names(columns: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Return the names of our `columns`, prefixed with "lexboot_" where the user has `taken` them."""
    folded, names = {name.strip().casefold() for name in taken}, []
    for name in columns:
        while name in folded:
            name = f"lexboot_{name}"
        names.append(name)
    return names


# Some readers of JSON Lines end a line at these too, and a terminal obeys the C1 controls.
_UNSAFE = [re.compile(pattern) for pattern in (b"\x7f", b"\xc2[\x80-\x9f]", b"\xe2\x80[\xa8\xa9]")]


def safe_json(lines: bytes) -> bytes:
    """Escape the characters in JSON `lines` that could end a line or control a terminal."""
    for unsafe in _UNSAFE:
        lines = unsafe.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), lines)
    return lines
