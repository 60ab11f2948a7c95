"""The text preparation of Ahmadi (2012, section 4.1).

It rewrites the text, so it suits learning, but not tagging, whose offsets are the user's.
"""

import html
import re
import unicodedata
from urllib.parse import unquote

from ...io.reviews import Review

# The thesis also writes "ñ" as "ny", and the like. Neither seeds nor new text would match such a word.
_CHARACTERS = str.maketrans(
    {
        "ß": "ss",
        **dict.fromkeys("\u2018\u2019\u00b4`", "'"),
        **dict.fromkeys("\u201c\u201d", '"'),
    }
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Not after a digit, where "%" is a percentage: "100%beef".
_URI_ESCAPES = re.compile(r"(?<!\d)(?:%[0-9A-F]{2})+")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,;:!?)]|\.(?!\d))")
_MISSING_SPACE = re.compile(
    r"(?<=[,;:!?)])(?=[A-Za-z]{2}|[Ia] )"
    r"|(?<=\.\.)(?=\w)"
    r"|(?<=[a-z]{2}\.)(?=[A-Z])"
    r"|(?<=\w)(?=\()"
)
_WHOLE_WORDS = {"can't": "can not", "won't": "will not", "shan't": "shall not", "let's": "let us"}
# "'s", "'d" and "ain't" each stand for several things, and stay.
_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ll": " will", "'ve": " have"}
_CONTRACTION = re.compile(
    rf"\b(?:{'|'.join(_WHOLE_WORDS)})\b|(?<=[a-z])(?<!\bai)(?:{'|'.join(_ENDINGS)})\b",
    re.IGNORECASE | re.ASCII,
)


def prepare_text(text: str) -> str:
    """Decode the escapes in `text`, drop its accents, normalise its spacing and expand contractions."""
    text = _URI_ESCAPES.sub(lambda escapes: unquote(escapes[0]), html.unescape(text))
    text = text.translate(_CHARACTERS)
    text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))
    if text.isupper():  # Not in the thesis: a tagger takes most words of such a text for names.
        text = text.lower()
    text = _SPACE_BEFORE_MARK.sub("", " ".join(text.split()))
    return _CONTRACTION.sub(_spell_out, _MISSING_SPACE.sub(" ", text))


def _spell_out(match: re.Match[str]) -> str:
    short = match[0]
    full = _WHOLE_WORDS.get(short.lower()) or _ENDINGS[short.lower()]
    return full.upper() if short.isupper() else full.capitalize() if short[0].isupper() else full


def prepared(review: Review) -> Review:
    """Return `review` with `prepare_text` applied to its text, in its fields too."""
    text = prepare_text(review.text)
    fields = {name: text if value == review.text else value for name, value in review.fields.items()}
    return Review(text, review.rating, fields)
