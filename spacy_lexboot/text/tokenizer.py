"""A tokenizer for web text. It keeps the text as it is, and its time is linear in the text's length."""

import re
from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab

# UTF-8 that was read as Windows-1252 has one of these for each byte of a character after its first.
HIGH_BYTES = {ord(bytes([n]).decode("cp1252", "ignore") or chr(n)): n for n in range(0x80, 0xC0)}
LATER_BYTE = f"[\x80-\x9f{''.join(map(chr, HIGH_BYTES))}]"
_GARBLED_MARK = rf"(?-i:Â{LATER_BYTE}|[âï]{LATER_BYTE}{{2}}|ð{LATER_BYTE}{{3}})"
# An accent may be a combining mark, an HTML entity, an escape or garbled. A soft hyphen may hide in a word.
_LETTER = (
    rf"(?:(?-i:[^\W_ÂÃâïð]|Ã{LATER_BYTE}?+|(?!{_GARBLED_MARK})[Ââïð])|[\u0300-\u036f\u00ad]"
    r"|\\u00[c-f][0-9a-f]"
    r"|&(?:[a-z](?:acute|grave|uml|tilde|circ|cedil|ring|slash|caron)|(?:sz|ae|oe)lig"
    r"|#(?:19[2-9]|2[0-5]\d)|#x0{0,2}[c-f][0-9a-f]);)"
)
_APOSTROPHE = (
    r"(?:['\u2018\u2019\u00b4`\u2032\x92]|\\(?:'|u201[89]|u0027)|â[€\x80][™\u02dc\x98\x99]|\u201aÄ[ôò]"
    r"|&(?:amp;)?(?:#0?39|apos|[lr]squo|#821[67]|#14[56]|#x27|#x201[89]);)"
)
_END = rf"(?!{_LETTER})"
_CLITIC = rf"{_APOSTROPHE}(?:s|re|ve|ll|d|m){_END}"
# Between these two letters, these are apostrophes too: doubled, unreadable, or in a mistaken code page.
_NOT = rf"n(?:{_APOSTROPHE}|''|(?-i:[\u02bc\ufffdíÕ]))t{_END}"
_AND = rf"{_APOSTROPHE}n(?:{_APOSTROPHE}|{_END})|n{_APOSTROPHE}(?=\s)"
_TAG = r"""</?[a-z][a-z0-9]{0,9}(?:\s{1,9}[\w-]{1,30}=(?:"[^"<>]{0,999}"|[^\s"<>]{1,999})){0,9}\s?/?>"""
_ESCAPED_TAG = r"&lt;/?[a-z]{1,6}\s?/?&gt;"
ESCAPED_BREAK = r"(?-i:(?:\\\\?[nr])++)"  # a backslash and a letter, as a database dump has it

_TOKEN = "|".join(
    [
        # Most tokens, matched without the slower rules below.
        r"(?-i:[A-Za-z]++(?=[ ,!?)\n-]|\.(?!\S))|[,()]|\.+|!+)",
        r"\s+",
        r"""(?:https?://|www\.)[^\s<>"\\]{0,2000}[^\s<>"\\.,!?)]""",
        r"\d+(?:[.,:/]\d+)+",
        _NOT,
        _CLITIC,
        _AND,
        rf"{_LETTER}+?(?={_NOT})",
        rf"{_LETTER}+(?:(?!{_CLITIC}|{_AND}){_APOSTROPHE}{_LETTER}+)*",
        _GARBLED_MARK,
        ESCAPED_BREAK,
        r"\\u[0-9a-f]{4}|(?-i:\\t(?![a-z]))",
        _TAG,
        _ESCAPED_TAG,
        r"&(?:amp;){0,3}(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z]{2,8});",
        r"\?+|-+|\*+|_+|=+|~+|\$+",
        r"\S[\ufe0f\U0001f3fb-\U0001f3ff]?",
    ]
)
_PIECE = re.compile(rf"(?:{_TOKEN}) ?", re.IGNORECASE)
_TOKEN_AND_SPACE = re.compile(rf"({_TOKEN})( ?)", re.IGNORECASE)


def pieces(text: str) -> list[str]:
    """Split `text` into pieces: tokens, each with the one space that follows it, if any."""
    return _PIECE.findall(text)


def token_of(piece: str) -> str:
    """Return the token of a `piece`, without its trailing space."""
    return piece[:-1] if piece[-1] == " " and not piece.isspace() else piece


class WebTokenizer:
    """A spaCy tokenizer that makes Docs in `vocab`.

    It splits as spaCy's English tokenizer does, and also at HTML, emoji and run-together sentences.
    """

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words, spaces = zip(*_TOKEN_AND_SPACE.findall(text), strict=True) if text else ((), ())
        return Doc(self.vocab, words=list(words), spaces=list(spaces))

    # It has no state, but spaCy serialises every tokenizer.
    def to_bytes(self, **options: Any) -> bytes:
        """Return no bytes."""
        return b""

    def from_bytes(self, data: bytes, **options: Any) -> WebTokenizer:
        """Return the tokenizer as it is, ignoring `data`."""
        return self

    def to_disk(self, path: Path, **options: Any) -> None:
        """Write nothing to `path`."""
        pass

    def from_disk(self, path: Path, **options: Any) -> WebTokenizer:
        """Return the tokenizer as it is, ignoring `path`."""
        return self
