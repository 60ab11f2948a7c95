"""How common each word is in general text, from spacy-lookups-data."""

import gzip
import json

import numpy as np
from numpy.typing import NDArray
from spacy.util import registry

from ..corpus.text import Vocabulary
from .english import FUNCTION_WORDS

# The table is sorted, commonest first. Its head has 130,000 words, and loads in a tenth of the time.
_HEAD_BYTES = 4_000_000


def specificity(vocabulary: Vocabulary, lang: str) -> NDArray:
    """The log of each word's share of the corpus over its share of general text, in its commoner case.

    All zero where the language has no table.
    """
    tables = registry.lookups.get(lang) if lang in registry.lookups else {}
    if "lexeme_prob" not in tables:
        return np.zeros(len(vocabulary.words), np.float32)
    with gzip.open(f"{tables['lexeme_prob']}.gz") as file:
        shares = json.loads(file.read(_HEAD_BYTES).rpartition(b",\n")[0] + b"}")
    rare = min(shares.values()) - 1
    general = [max(shares.get(word, rare), shares.get(word.title(), rare)) for word in vocabulary.words]
    counts = np.maximum(vocabulary.counts, 1)
    # Prose is about half function words. One huge list among the reviews must not dilute every other word.
    prose = 3 * counts[[word in FUNCTION_WORDS for word in vocabulary.words]].sum() if lang == "en" else 0
    return (np.log(counts / min(counts.sum(), prose or np.inf)) - general).astype(np.float32)
