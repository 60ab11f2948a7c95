"""Find the multiword expressions ("names") that chunking by part of speech would cut apart.

A name is two or three words that occur together far more often than chance predicts: a descriptive adjective
with a noun, two things joined by "and", words of other classes that stand where a noun does, or a word that
is often hyphenated.
"""

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from . import english
from .classes import CLOSED, DESCRIPTIVE
from .dictionary import ADJECTIVE, ADVERB, NOUN, ending_of, shape_of
from .grammar import grammar_of
from .keys import KeyTable, span_keys
from .passages import CorpusText, Passage
from .reader import Reader
from .tally import Tally, group, merge
from .words import HYPHENATED, NEW_LINE

# Bit flags for the roles that a word can have next to a candidate expression.
_DETERMINER, _GRADER, _COPULA, _LINK, _PARTICLE, _NUMBER = (1 << bit for bit in range(6))
_FEWEST = 3
_FEWEST_HEAD_FIRST = 8  # uses of a phrase whose head comes first, as no determiner shows its bounds
_GRADED_SHARE = 0.02  # of a word's uses, past which it is no part of a name


def find_names(text: CorpusText, reader: Reader, proper: list[str], lang: str = "en") -> dict[str, int]:
    """Find a corpus's multiword expressions, by their association strength and their contexts.

    Args:
        text: The corpus.
        reader: Gives its words their classes and keys.
        proper: Its proper names, which the result holds too.
        lang: Its language.

    Returns:
        A map from each expression's plain words, joined by spaces, to the word class that it has as a whole.
    """
    words = text.vocabulary.words
    roles = np.array([_roles(word, lang) for word in words], np.uint8)
    runs = merge(text.workers.map(_count_runs, text.passages, reader, roles, step="Finding names"))
    runs = Tally(*(column[runs.sums[:, 0] >= _FEWEST] for column in runs))
    count = runs.sums[:, 0]
    hyphenated, determined, modified, graded, predicated, before_noun, describes, nominal, ends_in_noun = (
        runs.sums[:, 1:-1] / count[:, None]
    ).T
    ends_in_adjective = runs.sums[:, -1] / count
    first, middle, last = runs.examples.T
    linked = last > 0
    last = np.where(linked, last, middle)

    # Normalised pointwise mutual information (Bouma 2009), discounted for rare n-grams.
    total = text.vocabulary.counts.sum()
    stems = KeyTable(reader.codes[0]).find(reader.codes[0])  # the commonest word with each one's stem
    stem_counts = np.bincount(stems, text.vocabulary.counts)[stems]
    strength = np.log((count - 1.5) * total / stem_counts[first] / stem_counts[last]) / np.log(total / count)
    turned = np.stack([last, middle, first], axis=1).ravel()
    starts = np.arange(0, len(turned), 3)
    turned_rows = KeyTable(runs.keys).find(span_keys(reader.codes, turned)(starts, starts + 3))
    fixed_order = np.pad(count, (0, 1))[turned_rows] <= 2 * tuning.SELDOM * count

    seldom, often = tuning.SELDOM, tuning.OFTEN
    is_tied, is_loosely_tied = strength > tuning.ASSOCIATION, strength > tuning.WEAK_ASSOCIATION
    nouns = (nominal > 0.5) & (ends_in_noun > 0.5)
    thing = (graded < seldom) & (predicated < often)
    compound = ~linked & thing & nouns & (strength > tuning.STRONG_ASSOCIATION)
    # Opinions come first in a phrase, so an adjective that others precede is part of the name.
    kind = ~linked & thing & (describes > 0.5) & (ends_in_noun > 0.5) & is_loosely_tied
    kind &= modified > np.where(is_tied, seldom, 2 * seldom)
    kind &= count >= 5
    kind[kind] = [not _judges(words[word]) for word in first[kind]]
    numbered = ~linked & (roles[last] & _NUMBER > 0) & (nominal > 0.5) & (before_noun < 0.5) & is_tied
    odd = (
        ~linked & thing & (describes < 0.5) & (nominal + ends_in_noun < 1.5) & (determined > often) & is_tied
    )
    modifier = (before_noun > 0.5) & (ends_in_noun < 0.5)
    pair = linked & thing & fixed_order & (determined > often)
    pair &= np.where(modifier, is_tied, nouns & is_loosely_tied)
    # "Loss of appetite" is one term if each noun calls for the other. "Lots of people" is not.
    with_of = linked & (middle == (words.index("of") if "of" in words else -1))
    is_measure = np.array([words[word] in english.MEASURES for word in first], bool)
    pair = np.where(with_of, nouns & (before_noun < often) & is_tied & (count >= 5) & ~is_measure, pair)
    if lang != "en":
        # Tags do not tell a classifying adjective from an opinion, but the first is never graded.
        gradings = np.bincount(stems[last], count * (roles[first] & _GRADER > 0), len(words))[stems]
        is_graded = gradings > _GRADED_SHARE * stem_counts
        kind &= ~is_graded[first]
        if grammar_of(lang).complements:  # the head comes first: "sala de espera", "aire acondicionado"
            starts_with_noun = (nominal > 0.5) & (count >= _FEWEST_HEAD_FIRST)
            pair = linked & nouns & starts_with_noun & is_loosely_tied
            kind = ~linked & starts_with_noun & (ends_in_adjective > 0.5) & ~is_graded[last] & is_tied
    joined = (
        ~linked
        & (hyphenated > 2 * seldom)
        & (hyphenated * count > 1.5)
        & (strength > tuning.WEAK_ASSOCIATION - 0.1)
    )
    joined &= (roles[first] & _NUMBER == 0) | (hyphenated > 0.5)  # "2-day" does not make "2 days" a name
    classes = np.select(
        [
            pair & modifier,
            pair | compound | kind | odd | numbered,
            joined & (graded + predicated > often),
            joined & (modifier | ((describes > 0.5) & (before_noun > 0.5))),
            joined & ((ends_in_noun > 0.5) | (determined > 2 * seldom)) & (describes < 0.5),
        ],
        [ADJECTIVE, NOUN, DESCRIPTIVE, ADJECTIVE, NOUN],
        CLOSED,
    )
    known = set(words) if reader.spelling.english else set()
    names = {phrase: ADVERB for phrase in english.ADVERBIALS if known >= set(phrase.split())}
    names |= dict.fromkeys(proper, NOUN)
    # A thing that a proper name often owns is named after it: "Saint Elmo's fire".
    owners = {name.rpartition(" ")[2]: name for name in proper}
    for row in (linked & (ends_in_noun > 0.5) & (count > often * stem_counts[first])).nonzero()[0]:
        if words[middle[row]] == "'s" and (owner := owners.get(words[first[row]])):
            names[f"{owner} 's {words[last[row]]}"] = NOUN
    return names | {
        " ".join(words[word] for word in runs.examples[row] if word): int(classes[row])
        for row in (classes != CLOSED).nonzero()[0]
    }


def _judges(word: str) -> bool:
    return word in english.EVALUATIVE or ending_of(shape_of(word)) == "comparative"


def _roles(word: str, lang: str) -> int:
    if lang != "en":
        grammar = grammar_of(lang)
        return _GRADER * (word in grammar.graders) + _LINK * (word in grammar.complements)
    return (
        _DETERMINER * (word in english.ARTICLES or word in english.POSSESSIVES)
        + _GRADER * (word in english.GRADERS)
        + _COPULA * (word in english.COPULAS)
        + _LINK * (word in ("and", "'s", "of"))
        + _NUMBER * word.isdigit()
        + _PARTICLE * (word in english.PARTICLES or word in ("in", "on"))
    )


def _count_runs(passage: Passage, reader: Reader, roles: NDArray) -> Tally:
    words = reader.words(passage)
    ids, classes = words.ids, words.classes
    role = roles.take(ids)
    is_open = classes != CLOSED
    joins = passage.gaps != NEW_LINE
    loose = is_open | (role & (_PARTICLE | _NUMBER) > 0)
    pairs = (loose[:-1] & loose[1:] & joins[1:] & (is_open[:-1] | is_open[1:])).nonzero()[0]
    linked = (role[1:-1] & _LINK > 0) & ~is_open[1:-1]
    triples = (is_open[:-2] & is_open[2:] & linked & joins[1:-1] & joins[2:]).nonzero()[0]
    starts, ends = np.concatenate([pairs, triples]), np.concatenate([pairs + 2, triples + 3])
    before, first, last = starts - 1, classes[starts], classes[ends - 1]
    columns = [
        np.ones(len(starts), bool),
        passage.gaps[starts + 1] == HYPHENATED,
        role[before] & _DETERMINER > 0,
        np.isin(classes[before], (NOUN, ADJECTIVE, DESCRIPTIVE)),
        role[before] & _GRADER > 0,
        role[before] & _COPULA > 0,
        classes[ends] == NOUN,
        first == DESCRIPTIVE,
        first <= ADJECTIVE,
        last == NOUN,
        last == DESCRIPTIVE,
    ]
    found, sums, at = group(words.keys(starts, ends), np.stack(columns, axis=1).astype(np.int32))
    starts, third = starts[at], np.where(at < len(pairs), 0, ids[ends[at] - 1])
    return Tally(found, sums, np.stack([ids[starts], ids[starts + 1], third], axis=1))
