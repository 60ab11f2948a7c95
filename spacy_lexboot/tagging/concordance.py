"""Find terms in reviews however they are spelt, whether or not the tagger would tag them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..text.arrays import ranges
from ..text.phrases import PhraseTable
from ..text.shards import Shard
from ..text.spelling import Spelling, plain_words
from .reader import WordReader
from .tokens import Tokens


class Concordance:
    """Finds each term's first mention in each text.

    Args:
        spelling: Which spellings are the same term.
        terms: Each term's spellings, the main one first.
    """

    def __init__(self, spelling: Spelling, terms: Sequence[Sequence[str]]) -> None:
        words = [[plain_words(form) for form in forms] for forms in terms]
        # Variants, and each one written as one word, are added only so that the search looks far enough.
        others = [form for forms in words for parts in forms for form in (parts, ["".join(parts)])]
        self._spelling, self._phrases = (
            spelling,
            PhraseTable(spelling, [forms[0] for forms in words] + others),
        )
        # Terms may be spelt alike, as a noun and a verb are. The table finds the first of them.
        firsts = self._phrases.firsts()[: len(terms)]
        self._alike = np.argsort(firsts, kind="stable")
        self._sizes = np.bincount(firsts, minlength=len(self._phrases))
        self._read: WordReader | None = None  # made where it is used, as it cannot be pickled

    def __call__(self, shard: Shard) -> NDArray:
        """Search `shard`. Returns shape (mentions, 4): the term, the text, and character start and end."""
        if self._read is None:
            self._read = WordReader(Lexicon({}, [], spelling=self._spelling), self._phrases, [])
        tokens = Tokens.of_shard(shard)
        words = self._read(tokens)
        starts, ends, terms = self._phrases.find(words, words.reach)
        places = np.column_stack(tokens.characters(words, starts, ends))
        _, kept = np.unique(terms * len(shard.lengths) + places[:, 0], return_index=True)
        sizes, terms = self._sizes, terms[kept]
        copies, steps = ranges(sizes[terms])
        terms = self._alike[(sizes.cumsum() - sizes)[terms[copies]] + steps]
        return np.column_stack([terms, places[kept[copies]]])
