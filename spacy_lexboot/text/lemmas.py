"""Learn which of a corpus's words share a lemma, where the regular plural rule would be wrong."""

from collections import Counter

import numpy as np

from .corpus import Corpus
from .dictionary import ADJECTIVE, ADVERB, NOUN, VERB, irregular_plurals, is_listed
from .passages import Vocabulary
from .shards import Shard
from .spelling import Spelling, plain_word, shown

_ADJECTIVE_SHARE = 0.3  # of a word's uses as a noun or an adjective, from which it inflects as an adjective
_USUAL_CHANGE = 0.02  # of the adjectives that differ from their lemmas, which a regular ending must cover
_FEWEST_CHANGES = 3
_SHORTEST_STEM = 3  # letters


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

    Only nouns and adjectives count. A lemmatiser may part the forms of one adjective ("bueno", but "buen" for
    "buena"), so adjectives also merge by the changes of ending that it makes most often.
    """
    counts: Counter[tuple[str, str, str]] = Counter()
    for more in corpus.workers.map(_count_lemmas, corpus.shards):
        counts.update(more)
    pairs: Counter[tuple[str, str]] = Counter()
    uses: Counter[str] = Counter()
    as_adjective: Counter[str] = Counter()
    for (word, lemma, tag), count in counts.items():
        pairs[word, lemma or word] += count
        uses[word] += count
        as_adjective[word] += count * (tag == "ADJ")
    lemmas = {word: lemma for (word, lemma), _ in sorted(pairs.items(), key=lambda pair: pair[::-1])}
    adjectives = {word for word in uses if as_adjective[word] >= _ADJECTIVE_SHARE * uses[word]}
    roots = _families([*lemmas.items(), *_inflections(adjectives, lemmas)])
    return Spelling(False, {word: root for word, root in sorted(roots.items()) if root != word})


def _inflections(adjectives: set[str], lemmas: dict[str, str]) -> list[tuple[str, str]]:
    """The pairs of adjectives whose endings differ as those of many words and their lemmas do."""
    changes: Counter[tuple[str, str]] = Counter()
    for word in adjectives:
        if (lemma := lemmas[word]) != word:
            shared = max(size for size in range(len(word) + 1) if lemma.startswith(word[:size]))
            changes[word[shared:], lemma[shared:]] += 1
    least = max(_FEWEST_CHANGES, _USUAL_CHANGE * changes.total())
    return [
        (word, stem + new)
        for (old, new), count in changes.items()
        if count >= least
        for word in adjectives
        if word.endswith(old)
        and len(stem := word.removesuffix(old)) >= _SHORTEST_STEM
        and stem + new in adjectives
    ]


def _families(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Map each word to the first in the alphabet of those that a chain of pairs leads to."""
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while (parent := parents.setdefault(word, word)) != word:
            word = parent
        return word

    for pair in pairs:
        first, second = sorted(map(root, pair))
        parents[second] = first
    return {word: root(word) for word in parents}


def _count_lemmas(shard: Shard) -> Counter[tuple[str, str, str]]:
    """How often each word has each lemma, as a noun and as an adjective."""
    counts: Counter[tuple[str, str, str]] = Counter()
    if "LEMMA" not in shard.columns or "POS" not in shard.columns:
        return counts
    for tag in ("NOUN", "ADJ"):
        inflected = np.isin(shard.labels["POS"], [tag])[shard.columns["POS"]]
        pairs = (shard.tokens[inflected].astype(np.int64) << 32) + shard.columns["LEMMA"][inflected]
        for pair, count in zip(
            *(part.tolist() for part in np.unique(pairs, return_counts=True)), strict=True
        ):
            word, lemma = shard.strings[pair >> 32], shard.labels["LEMMA"][pair & 0xFFFFFFFF]
            counts[plain_word(shown(word)), plain_word(shown(lemma)).strip(), tag] += count
    return counts
