"""How positive a word or an emoji is in general English, from VADER's lexicon (Hutto and Gilbert 2014)."""

import re
from functools import cache, partial
from importlib.resources import files
from itertools import chain

from ..text.dictionary import OPEN_CLASSES, lemma_of
from ..text.english import FUNCTION_WORDS
from .signs import PLAIN_SIGNS

_STRONGEST = 4  # on VADER's scale
_PLAIN = 0.5  # the valence of a plain word of praise that VADER lacks
_STRETCH = re.compile(r"([a-z])\1{2,}")


@cache
def _table(name: str) -> dict[str, str]:
    lines = files("vaderSentiment").joinpath(name).read_text("utf-8").splitlines()
    return {cells[0]: cells[1] for line in lines if len(cells := line.split("\t")) > 1}


def valence_of(word: str) -> float:
    """Return the valence of a plain `word`, from -1 to 1, or 0 if it has none.

    An inflection has its lemma's valence, and an emoji that of the words in its name.
    """
    words = _table("vader_lexicon.txt")
    if word in FUNCTION_WORDS:
        return 0.0
    if name := _table("emoji_utf8_lexicon.txt").get(word[:1]):
        return max(-1.0, min(1.0, sum(float(words.get(part, 0)) for part in name.split()) / _STRONGEST))
    for form in chain([word], map(partial(lemma_of, word), range(OPEN_CLASSES))):
        if form in words:
            return float(words[form]) / _STRONGEST
    return _PLAIN * PLAIN_SIGNS.get(word, 0)


def unstretched(word: str) -> list[str]:
    """Return the words of which `word` may be a stretched spelling: "slow" and "sloow" for "sloooow"."""
    return [_STRETCH.sub(r"\1", word), _STRETCH.sub(r"\1\1", word)] if _STRETCH.search(word) else []
