"""An English word's possible parts of speech, from WordNet's word lists (Miller 1995) and its ending."""

from functools import cache, lru_cache
from typing import NamedTuple

from spacy.lookups import load_lookups

from .english import GROUPS

NOUN, ADJECTIVE, VERB, ADVERB = range(4)
OPEN_CLASSES = 4

# A word's shape is one number: a function word's group, a kind of punctuation, or its ending and the
# set of classes that it can have. Words of one shape share statistics, which helps rare words.
_ENDINGS = ("", "s", "ed", "ing", "ly", "comparative", "adjectival")
_ADJECTIVAL = ("y", "ous", "ful", "ish", "less", "able", "ible", "ive", "ic", "est", "ent", "ant", "al")
_MARKS = (".", ",", "(", ")", '"', "number", "to", "other")
_CLOSED = {word: len(_MARKS) + group for group, words in enumerate(GROUPS) for word in words}
_CLOSED["to"] = _MARKS.index("to")
FIRST_OPEN_SHAPE = len(_MARKS) + len(GROUPS)
SHAPES = FIRST_OPEN_SHAPE + len(_ENDINGS) * 2**OPEN_CLASSES
LONGEST_WORD = 30


class _WordNet(NamedTuple):
    lemmas: tuple[frozenset[str], ...]
    irregular: tuple[dict[str, list[str]], ...]
    rules: tuple[list[list[str]], ...]
    endings: tuple[tuple[str, ...], ...]  # of the rules, which rule most words out at once


@cache
def _wordnet() -> _WordNet:
    lookups = load_lookups("en", ["lemma_index", "lemma_exc", "lemma_rules"])
    names = ("noun", "adj", "verb", "adv")
    index, irregular, rules = (lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules"))
    return _WordNet(
        tuple(frozenset(index[name]) for name in names),
        tuple(irregular.get(name, {}) for name in names),
        tuple(rules.get(name, []) for name in names),
        tuple(tuple(ending for ending, _ in rules.get(name, [])) for name in names),
    )


def lemma_of(word: str, word_class: int) -> str | None:
    """Return the WordNet lemma of which `word` is an inflection in `word_class`, or None."""
    wordnet = _wordnet()
    if word in wordnet.irregular[word_class]:
        return wordnet.irregular[word_class][word][0]
    if not word.endswith(wordnet.endings[word_class]):
        return None
    for ending, replacement in wordnet.rules[word_class]:
        if word.endswith(ending):
            lemma = word[: -len(ending)] + replacement
            if len(lemma) > 1 and lemma in wordnet.lemmas[word_class]:
                return lemma
    return None


def is_listed(word: str, word_class: int) -> bool:
    """Return whether WordNet lists `word` as a lemma of `word_class`."""
    return word in _wordnet().lemmas[word_class]


def mark_of(word: str) -> str:
    """Return "0" if `word` is a number, "." if it ends a sentence or is an edge word, or else the word."""
    if not word or word[0] in ".!?":
        return "."
    return "0" if word[0].isdigit() else word


@lru_cache(1 << 17)  # learning asks for each word of its vocabulary several times
def shape_of(word: str) -> int:
    """Return the shape of a plain `word`: a number under SHAPES, as described at the top of this module."""
    if word in _CLOSED:
        return _CLOSED[word]
    if not (word.replace("'", "").isalnum() and word[0].isalpha() and 1 < len(word) <= LONGEST_WORD):
        mark = "number" if word[:1].isdigit() else mark_of(word)
        return _MARKS.index(mark if mark in _MARKS else "other")
    if word == "like":  # a verb, or else a preposition, which stands where adverbs do
        return FIRST_OPEN_SHAPE + (1 << VERB) + (1 << ADVERB)
    listed = [is_listed(word, word_class) for word_class in range(OPEN_CLASSES)]
    inflected = [lemma_of(word, word_class) is not None for word_class in range(OPEN_CLASSES)]
    can_be = [a or b for a, b in zip(listed, inflected, strict=True)]
    if word.endswith("ing") and (inflected[VERB] or not any(can_be)):
        ending = "ing"
    elif word.endswith("s") and not word.endswith(("ss", "ous")):
        ending = "s"
    elif (inflected[VERB] and not listed[VERB]) or (word.endswith("ed") and not any(can_be)):
        ending = "ed"
    elif word.endswith("ly"):
        ending = "ly"
    elif inflected[ADJECTIVE] and (listed[ADJECTIVE] or not listed[NOUN]):
        ending = "comparative"
    else:
        ending = "adjectival" if word.endswith(_ADJECTIVAL) else ""
    can_be[ADJECTIVE] = listed[ADJECTIVE] or ending == "comparative"
    classes = sum(possible << word_class for word_class, possible in enumerate(can_be))
    return FIRST_OPEN_SHAPE + _ENDINGS.index(ending) * 2**OPEN_CLASSES + classes


def is_unlisted(shape: int) -> bool:
    """Return whether `shape` is that of open-class words outside WordNet: names, loan words, slang, typos."""
    return shape >= FIRST_OPEN_SHAPE and (shape - FIRST_OPEN_SHAPE) % 2**OPEN_CLASSES == 0


def ending_of(shape: int) -> str:
    """Return the kind of ending that `shape` encodes, such as "ing" or "comparative", or "" for none."""
    return _ENDINGS[(shape - FIRST_OPEN_SHAPE) // 2**OPEN_CLASSES] if shape >= FIRST_OPEN_SHAPE else ""


def class_weights(shape: int) -> list[float]:
    """Return the unnormalised prior probability of each open class for a word of this `shape`."""
    if shape < FIRST_OPEN_SHAPE:
        return [0.0] * OPEN_CLASSES
    ending = ending_of(shape)
    if is_unlisted(shape):
        guesses = {
            "ed": [0.05, 0.5, 0.5, 0],
            "ing": [0.3, 0.3, 0.5, 0],
            "ly": [0.1, 0.1, 0, 1],
            "adjectival": [0.6, 0.5, 0.02, 0.02],
        }
        return guesses.get(ending, [1, 0.05, 0.02, 0.02])
    weights = [float((shape - FIRST_OPEN_SHAPE) >> word_class & 1) for word_class in range(OPEN_CLASSES)]
    if ending == "comparative":
        return [weights[NOUN] / 4, 1, 0, weights[ADVERB] / 4]
    if weights[ADJECTIVE]:  # most adjectives are listed as rare nouns too
        weights[NOUN] /= 3
        weights[ADVERB] /= 1 if ending == "ly" else 4
    if ending in ("ed", "ing"):  # any participle can modify a noun
        weights[ADJECTIVE] = max(weights[ADJECTIVE], 0.15)
    if ending in ("", "adjectival") and weights[NOUN]:  # slang makes adjectives of nouns
        weights[ADJECTIVE] = max(weights[ADJECTIVE], 0.01)
    if ending != "ly" and not weights[NOUN] and (ending == "ing" or not weights[ADJECTIVE]):
        weights[NOUN] = 0.03  # a domain has nouns that the dictionary knows only as verbs
    return weights


def irregular_plurals() -> dict[str, str]:
    """Map WordNet's irregular plural nouns to their singulars."""
    return {word: lemmas[0] for word, lemmas in _wordnet().irregular[NOUN].items() if word.isalpha()}
