"""Learn which of a corpus's words share a lemma, where the regular plural rule would be wrong."""

from collections import Counter

import numpy as np

from .corpus import Corpus
from .dictionary import ADJECTIVE, ADVERB, NOUN, VERB, irregular_plurals, is_listed
from .passages import Vocabulary
from .shards import Shard
from .spelling import Spelling, plain_word, shown


def english_spelling(vocabulary: Vocabulary) -> Spelling:
    """Build an English `Spelling` with the exceptions to the plural rule that `vocabulary` needs.

    These are irregular plurals (knives), plurals of words that end in s (buses), and false plurals (news).
    """
    seen = set(vocabulary.words)
    lemmas = {
        plural: singular
        for plural, singular in irregular_plurals().items()
        # "Data" and "salami" are listed as plurals, but live as words of their own.
        if (plural in seen or singular in seen) and (plural.endswith("s") or not is_listed(plural, NOUN))
    }
    for word in vocabulary.words:
        if len(word) < 4:
            continue
        if word.endswith("men") and not is_listed(word, NOUN) and is_listed(word[:-2] + "an", NOUN):
            lemmas[word] = word[:-2] + "an"
        elif word.endswith("ses") and is_listed(word[:-2], NOUN) and not is_listed(word[:-1], NOUN):
            lemmas[word] = word[:-2]
        elif word.endswith("s") and word[:-1] in seen and _is_false_plural(word):
            lemmas[word] = word
    regular = Spelling(lemmas={word: word for word, lemma in lemmas.items() if word == lemma})
    stems = {word: regular.stem(lemma) for word, lemma in sorted(lemmas.items())}
    return Spelling(lemmas={word: stem for word, stem in stems.items() if stem != Spelling().stem(word)})


def _is_false_plural(word: str) -> bool:
    """Return whether the word is a noun in itself, and without its s is only another part of speech."""
    others = any(is_listed(word[:-1], word_class) for word_class in (ADJECTIVE, VERB, ADVERB))
    return others and is_listed(word, NOUN) and not is_listed(word[:-1], NOUN)


def spelling_from_lemmas(corpus: Corpus) -> Spelling:
    """Build a `Spelling` from the commonest lemma that the base pipeline gave each word of `corpus`.

    Only nouns and adjectives count.
    """
    counts: Counter[tuple[str, str]] = Counter()
    for pairs in corpus.workers.map(_count_lemmas, corpus.shards):
        counts.update(pairs)
    lemmas = {word: lemma for (word, lemma), _ in sorted(counts.items(), key=lambda pair: pair[::-1])}
    return Spelling(False, {word: lemma for word, lemma in sorted(lemmas.items()) if lemma not in ("", word)})


def _count_lemmas(shard: Shard) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    if "LEMMA" in shard.columns and "POS" in shard.columns:
        inflected = np.isin(shard.labels["POS"], ["NOUN", "ADJ"])[shard.columns["POS"]]
        pairs = (shard.tokens[inflected].astype(np.int64) << 32) + shard.columns["LEMMA"][inflected]
        for pair, count in zip(
            *(part.tolist() for part in np.unique(pairs, return_counts=True)), strict=True
        ):
            word, lemma = shard.strings[pair >> 32], shard.labels["LEMMA"][pair & 0xFFFFFFFF]
            counts[plain_word(shown(word)), plain_word(shown(lemma)).strip()] += count
    return counts
