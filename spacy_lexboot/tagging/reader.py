"""Convert a batch of tokens to the per-word arrays that the tagger reads."""

import struct

import numpy as np
from spacy.parts_of_speech import IDS

from ..lexicon.lexicon import Lexicon
from ..opinions.language import language_of
from ..opinions.valence import unstretched
from ..text.classes import CLOSED, MENTION_CLASS_OF_TAG
from ..text.dictionary import mark_of
from ..text.grammar import grammar_of
from ..text.keys import SpanKeys
from ..text.passages import TAGS
from ..text.patterns import UNKNOWN
from ..text.phrases import PhraseTable
from ..text.spelling import plain_word, plain_words, shown
from ..text.token_cache import MOST_CACHED, TokenCache
from ..text.words import EDGE, WORD, TokenWords, find_words, kind_of
from .retagging import Retagger
from .tokens import Tokens

_LONGEST_TOKEN = 300  # characters that are read of one token
_RECORD = struct.Struct("3Q4q")
_KIND, _ROW, _NUMBER, _LONGEST = range(3, 7)  # a record's fields, after its `Code`
_CLASS_OF_POS = np.full(max(IDS.values()) + 1, CLOSED, np.uint8)
_CLASS_OF_POS[[IDS[tag] for tag in TAGS]] = MENTION_CLASS_OF_TAG


class WordReader:
    """Makes a word array of a batch of tokens. It caches each distinct token's features, and is thread-safe.

    Args:
        lexicon: Gives the spelling, the word classes and the context words.
        phrases: The phrases that will be looked for, whose reach each word records.
        descriptive: The opinion adjectives, which are no part of a noun phrase, and may be stretched.
    """

    def __init__(self, lexicon: Lexicon, phrases: PhraseTable, descriptive: list[str]) -> None:
        self._lexicon, self._longest = lexicon, phrases.longest
        self._word_classes = lexicon.word_classes and lexicon.word_classes.describing(descriptive)
        self._numbers = {word: n for n, word in enumerate(lexicon.mentions.words)} if lexicon.mentions else {}
        self._opinions = frozenset(descriptive)
        lang = language_of(lexicon)
        self._retag = Retagger(lexicon, grammar_of(lang)) if lang != "en" and lexicon.mentions else None
        self._cache = TokenCache(self._record(EDGE), np.int64)
        self._forms: dict[int, str] = {}

    def __call__(self, batch: Tokens) -> TokenWords:
        tokens = batch.table
        records = self._cache(tokens[:, 0], lambda row: self._record(batch.text(row)[:_LONGEST_TOKEN]))
        positions, gaps = find_words(records[:, _KIND], tokens[:, 1])
        table = (records.take(positions, axis=0) if len(positions) < len(tokens) else records).T
        if self._lexicon.needs_tags:
            classes = _CLASS_OF_POS[tokens[positions, 2]]
            classes[table[_KIND] != WORD] = CLOSED
        elif self._word_classes:
            classes = self._word_classes.classify(table[_ROW].copy())
        else:
            classes = np.full(len(positions), CLOSED, np.uint8)
        unsigned, forms = table.view(np.uint64), self._forms
        orths = tokens[:, 0].take(positions).view(np.uint64)

        def form(word: int) -> str:
            if (found := forms.get(orth := orths.item(word))) is None:
                if len(forms) >= MOST_CACHED:
                    forms.clear()
                found = forms[orth] = shown(batch.text(positions.item(word))) if orth else EDGE
            return found

        columns = table[_NUMBER], orths, gaps, classes, SpanKeys(*unsigned[:3])
        words = TokenWords(*columns, table[_LONGEST], positions, batch.offsets, form, docs=batch.docs)
        if self._retag:
            self._retag(words)
        return words

    def _record(self, token: str) -> bytes:
        form = shown(token) if token else EDGE
        kind = kind_of(form)
        # A host pipeline's token may hold several words.
        words = (kind == WORD and not form.isalpha() and plain_words(form)) or [plain_word(form)]
        words[-1] = next((word for word in unstretched(words[-1]) if word in self._opinions), words[-1])
        last = next((word for word in reversed(words) if word[:1].isalnum()), words[-1])
        spelling = self._lexicon.spelling
        code = spelling.code(words)
        return _RECORD.pack(
            *code,
            kind,
            self._word_classes.row(last) if self._word_classes else 0,
            self._numbers.get(mark_of(last), UNKNOWN),
            self._longest.get(code[0] if len(words) == 1 else spelling.code(words[:1])[0], 0)
            or int(len(words) > 1),
        )
