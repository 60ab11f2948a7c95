"""One spelling for the many ways in which a word is typed."""

import html
import re
import unicodedata

from .tokenizer import pieces, token_of

SPACE, LINE_BREAK, HYPHEN = " ", "\n", "-"

_TAG = re.compile(r"</?([a-z][a-z0-9]*)\b[^<>]*>")
_BLOCK_TAGS = frozenset("br p div li ul ol tr td hr blockquote h1 h2 h3 h4 h5 h6".split())
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u2018\u2019\u00b4`", "'"),
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2010\u2011", "-"),
        **dict.fromkeys("\u2012\u2013\u2014\u2015", "--"),
        **dict.fromkeys("\u00ad\u200d\u2060\ufeff\ufe0f"),
        "\u200b": " ",
    }
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_AND = frozenset(["&", "n", "'n", "n'", "'n'"])


def shown(token: str) -> str:
    """A token as a lexicon shows it: in lower case, with its accents, and free of markup.

    White space and HTML tags become SPACE or LINE_BREAK.
    """
    if token.isascii() and token.isalnum():
        return token.lower()
    text = html.unescape(html.unescape(token)) if token.endswith(";") or "&#" in token else token
    text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY).lower())
    if tag := _TAG.fullmatch(text):
        return LINE_BREAK if tag[1] in _BLOCK_TAGS else SPACE
    if not text.strip():
        return SPACE if text.splitlines() in ([], [text]) else LINE_BREAK
    return text.strip()


def plain_word(form: str) -> str:
    """A `shown` form without accents, and with "&" and "n" as "and"."""
    if not form.isascii():
        form = _ACCENTS.sub("", unicodedata.normalize("NFKD", form).casefold()) or form
    return "and" if form in _AND else form


def plain_words(text: str) -> list[str]:
    """The plain words of a term, without its spaces and hyphens."""
    if text.isascii() and text.replace(" ", "").isalpha():  # most terms, without the tokenizer's cost
        return list(map(plain_word, text.lower().split()))
    forms = [shown(token_of(piece)) for piece in pieces(text)]
    return [plain_word(form) for form in forms if form not in (SPACE, LINE_BREAK, HYPHEN)]


def plain(text: str) -> str:
    """A term without case, accents, hyphens or markup, for comparing it with another."""
    return " ".join(plain_words(text))
