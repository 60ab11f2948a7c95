"""How common each word is in general text, from spacy-lookups-data."""

import gzip
import json

import numpy as np
from numpy.typing import NDArray
from spacy.util import registry

# The table is sorted, commonest first. Its head has 130,000 words, and loads in a tenth of the time.
_HEAD_BYTES = 4_000_000


def general_log_shares(words: list[str], lang: str) -> NDArray | None:
    """Each word's log probability, in its commoner case. None where the language has no table."""
    tables = registry.lookups.get(lang) if lang in registry.lookups else {}
    if "lexeme_prob" not in tables:
        return None
    with gzip.open(f"{tables['lexeme_prob']}.gz") as file:
        shares = json.loads(file.read(_HEAD_BYTES).rpartition(b",\n")[0] + b"}")
    rare = min(shares.values()) - 1
    return np.array(
        [max(shares.get(word, rare), shares.get(word.title(), rare)) for word in words], np.float32
    )
