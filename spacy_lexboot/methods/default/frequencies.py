"""How each word is used in general text, from spacy-lookups-data."""

import gzip
from functools import cache

import msgspec
import numpy as np
from numpy.typing import NDArray
from spacy.util import registry

from ...text.english import FUNCTION_WORDS
from ...text.passages import Vocabulary

_KNOWN_WORDS = 142_000  # of a table's million; the rest are equally rare
_BLOCK_BYTES = 1 << 18
_USUAL_CAPITALS, _EVIDENCE = 0.08, 5  # what is assumed of a word that the table hardly knows


@cache
def commonest_words(path: str, count: int) -> dict[str, float]:
    """Read the `count` words of highest log probability, and any that tie, from the table at `path`.

    The table is a gzipped JSON object. It is decoded a block of lines at a time, as the whole takes 150 MB.
    """
    shares: dict[str, float] = {}
    lowest = -np.inf
    with gzip.open(path) as file:
        while lines := file.read(_BLOCK_BYTES) + file.readline():
            block = msgspec.json.decode(b"{%s}" % lines.strip(b"{}, \t\r\n"))
            if block and max(block.values()) >= lowest:
                shares |= block
                if len(shares) >= count:
                    lowest = float(np.partition(np.fromiter(shares.values(), float), -count)[-count])
                    shares = {word: share for word, share in shares.items() if share >= lowest}
    return shares


def general_shares(lang: str) -> dict[str, float]:
    """Return the log of each common word's share of general text in `lang`, if that language has a table."""
    tables = registry.lookups.get(lang) if lang in registry.lookups else {}
    return commonest_words(f"{tables['lexeme_prob']}.gz", _KNOWN_WORDS) if "lexeme_prob" in tables else {}


def general_use(vocabulary: Vocabulary, lang: str) -> tuple[NDArray, NDArray]:
    """Each word's specificity and properness. Both are zero where the language has no table.

    Specificity is the log of its share of the corpus over its share of general text, in its commoner case.
    Properness is the share of its general use that has a capital, so it does not hang on the corpus's case.
    """
    if not (shares := general_shares(lang)):
        zeros = np.zeros(len(vocabulary.words), np.float32)
        return zeros, zeros
    rare = min(shares.values()) - 1
    words = vocabulary.words if lang == "en" else vocabulary.written  # the table has accents
    lower, title, upper = (
        np.array([shares.get(word, -np.inf) for word in map(case, words)]) - rare
        for case in (str.lower, str.title, str.upper)
    )
    counts = np.maximum(vocabulary.counts, 1)
    # Prose is about half function words. One huge list among the reviews must not dilute every other word.
    prose = 3 * counts[[word in FUNCTION_WORDS for word in vocabulary.words]].sum() if lang == "en" else 0
    general = rare + np.maximum(lower, title).clip(0)
    specificity = np.log(counts / min(counts.sum(), prose or np.inf)) - general
    capitals = np.exp(title) + np.exp(upper)
    properness = (capitals + _USUAL_CAPITALS * _EVIDENCE) / (capitals + np.exp(lower) + _EVIDENCE)
    # Other languages, such as German, give common nouns a capital too.
    return specificity.astype(np.float32), properness.astype(np.float32) * (lang == "en")
