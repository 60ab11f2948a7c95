"""Normalise words, and say which spellings are the same term.

A token is first `shown` (lower case, no markup), then made `plain` (no accents). Whether two terms are the
same is decided only by `Spelling.key`, which also merges plurals and compounds where its language allows.
"""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from .english import FUNCTION_WORDS, PARTICLES
from .keys import Code, SpanKeys, code_of
from .tokenizer import ESCAPED_BREAK, HIGH_BYTES, LATER_BYTE, pieces, token_of

SPACE, LINE_BREAK, HYPHEN = " ", "\n", "-"

_TAG = re.compile(r"</?([a-z][a-z0-9]*)\b[^<>]*>")
_BLOCK_TAGS = frozenset("br p div li ul ol tr td hr blockquote h1 h2 h3 h4 h5 h6".split())
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u2018\u2019\u00b4`\u02bc\u2032\x92", "'"),
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2010\u2011", "-"),
        **dict.fromkeys("\u2012\u2013\u2014\u2015", "--"),
        **dict.fromkeys("\u00ad\u200d\u2060\ufeff\ufe0f"),
        "\u200b": " ",
    }
)
_GARBLED = re.compile(f"[\xc2-\xdf]{LATER_BYTE}|[\xe0-\xef]{LATER_BYTE}{{2}}|[\xf0-\xf4]{LATER_BYTE}{{3}}")
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")
_ODD_APOSTROPHE = re.compile(r"\\'|\u201aÄ[ôò]|(?<=[nN])(?:''|[\ufffdíÕ])(?=[tT]$)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_AND = frozenset(["&", "n", "'n", "n'", "'n'"])
# Function words are hashed with spaces round them, which keeps "me at" apart from "meat".
_PADDED = FUNCTION_WORDS - PARTICLES
_SIBILANT_E = re.compile(r"(?<=ch|sh|ss|zz)e$|(?<=[xo])e$")


def shown(token: str) -> str:
    """Normalise `token` for display: in lower case and free of markup, but with its accents.

    White space and HTML tags become SPACE or LINE_BREAK.
    """
    if token.isascii() and token.isalnum():
        return token.lower()
    if token.startswith("\\") and (token == "\\t" or re.fullmatch(ESCAPED_BREAK, token)):
        return SPACE if token == "\\t" else LINE_BREAK
    text = html.unescape(html.unescape(token)) if ";" in token or "&#" in token else token
    text = _ODD_APOSTROPHE.sub("'", _ESCAPE.sub(lambda match: chr(int(match[1], 16)), ungarbled(text)))
    text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY).lower())
    if tag := _TAG.fullmatch(text):
        return LINE_BREAK if tag[1] in _BLOCK_TAGS else SPACE
    if not text.strip():
        return SPACE if text.splitlines() in ([], [text]) else LINE_BREAK
    return text.strip()


def ungarbled(text: str) -> str:
    """Restore the characters of `text` that were written as UTF-8 and then read as Windows-1252."""

    def restored(match: re.Match[str]) -> str:
        return match[0].translate(HIGH_BYTES).encode("latin-1").decode("utf-8", "ignore") or match[0]

    return text if text.isascii() else _GARBLED.sub(restored, text)


def plain_word(form: str) -> str:
    """Normalise a `shown` `form` for matching: strip its accents, and write "&" and "n" as "and"."""
    if not form.isascii():
        form = _ACCENTS.sub("", unicodedata.normalize("NFKD", form).casefold()) or form
    return "and" if form in _AND else form


def plain_words(text: str) -> list[str]:
    """Split `text` into plain words, dropping white space, markup and hyphens."""
    if text.isascii() and text.replace(" ", "").isalpha():  # most terms, without the tokenizer's cost
        return list(map(plain_word, text.lower().split()))
    forms = [shown(token_of(piece)) for piece in pieces(text)]
    return [plain_word(form) for form in forms if form not in (SPACE, LINE_BREAK, HYPHEN)]


def plain(text: str) -> str:
    """Return `text` without case, accents, hyphens or markup."""
    return " ".join(plain_words(text))


@dataclass(frozen=True)
class Spelling:
    """Which spellings count as the same term.

    Attributes:
        english: Merge regular English plurals, and open and closed compounds ("wi-fi", "wi fi", "wifi").
        lemmas: The stems of irregular words, or another language's lemmas.
    """

    english: bool = True
    lemmas: dict[str, str] = field(default_factory=dict, repr=False)

    def stem(self, word: str) -> str:
        """Return the stem that a plain `word` shares with its plural. It need not be a real word."""
        if not self.english:
            return self.lemmas.get(word, word)
        if word in _PADDED:
            return word
        word = word.replace("'", "") or word
        if word in self.lemmas:
            word = self.lemmas[word]
        elif len(word) > 3 and word[-1] == "s" and word[-2] != "s":
            word = word[:-1]
        if len(word) > 3 and word[-1] == "e":
            return word[:-2] + "y" if word[-2] == "i" else _SIBILANT_E.sub("", word)
        return word

    def code(self, words: Iterable[str]) -> Code:
        """Return the rolling hash of a sequence of plain `words`."""
        return code_of(
            "".join(
                self.stem(word)
                if self.english and word not in _PADDED and word[:1].isalpha()
                else f" {self.stem(word)} "
                for word in words
            )
        )

    def codes(self, words: Sequence[str]) -> NDArray:
        """Return the `code` of each of these plain `words`, as uint64 of shape (3, words)."""
        return np.array([self.code([word]) for word in words], np.uint64).reshape(-1, 3).T.copy()

    def key(self, term: str) -> int:
        """Return the hash that all spellings of `term` share. The term needs no normalising first."""
        return self.code(plain_words(term))[0]

    def keys(self, terms: Iterable[str]) -> NDArray:
        """Return the `key` of each of `terms`, as uint64."""
        return self.phrase_keys(list(map(plain_words, terms)))

    def phrase_keys(self, phrases: Sequence[Sequence[str]]) -> NDArray:
        """Return the uint64 keys of `phrases`, which are terms already split into plain words."""
        ids: dict[str, int] = defaultdict(count().__next__)
        words = np.fromiter(map(ids.__getitem__, chain.from_iterable(phrases)), np.int64)
        bounds = np.cumsum([0, *map(len, phrases)])
        codes = np.pad(self.codes(list(ids))[:, words], ((0, 0), (0, 1)), constant_values=1)
        return SpanKeys(*codes)(bounds[:-1], bounds[1:])


# Only case, accents and hyphens are normalised, so a plural is a term of its own.
LITERAL = Spelling(english=False)
