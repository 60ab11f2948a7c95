"""Dependency triples, collapsed over noun phrases (Ahmadi 2012, section 4.5).

The thesis used Stanford's collapsed dependencies, so a spaCy parse is first brought to that form.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ....text.arrays import ranges
from ....text.english import COPULAS
from ..annotated import AnnotatedMentions, AnnotatedWords
from .conjunctions import conjunction_ids
from .frames import Filled, Frame

_PLAIN, _PREPOSITION, _CONJUNCTION, _COPULA, _AGENT = range(5)
# How each kind of link is written. A {} takes the parser's relation, the preposition or the conjunction.
_LINKS = ("{}", "prep_{}", "conj_{}", "cop", "agent")
_DROPPED = -1


@dataclass(frozen=True)
class DependencyTriples:
    """Such as "had VBD:dobj:NN _" and "_ NN:prep_on:NN rice", for links that leave the mention.

    Without `determiners`, a triple such as "_ NN:det:DT the" is left out, as a stop word would be.
    """

    min_terms: int = 1
    determiners: bool = True
    needs_parse: ClassVar[bool] = True

    def frames(self) -> Iterator[Frame]:
        """Yield one frame, with a template for each kind of link in each direction."""
        tagged = ["{}:" + link + ":{}" for link in _LINKS]
        templates = [f"{{}} {link} _" for link in tagged] + [f"_ {link} {{}}" for link in tagged]
        yield Frame(templates, partial(_fill, determiners=self.determiners))


def _stanford_links(words: AnnotatedWords) -> tuple[NDArray, NDArray, NDArray]:
    """For each word: its governor, the kind of link, and the id of the link's name."""
    heads, names = words.heads.copy(), words.relations.astype(np.int32) + words.strings.first_label
    kinds = np.where(words.has_relation("punct", "cc"), _DROPPED, _PLAIN)
    marks = conjunction_ids(words)
    kinds[marks > 0], names[marks > 0] = _CONJUNCTION, marks[marks > 0]

    objects = np.flatnonzero(
        words.has_relation("pobj") & words.has_relation("prep", "agent", "dative")[heads]
    )
    prepositions = heads[objects]
    kinds[objects] = np.where(words.has_relation("agent")[prepositions], _AGENT, _PREPOSITION)
    heads[objects], names[objects] = heads[prepositions], words.ids[prepositions]
    kinds[prepositions] = _DROPPED

    # A copula's complement takes its place, and governs it.
    complements = words.first_child(words.has_relation("acomp", "attr") & words.is_word(COPULAS)[words.heads])
    copulas = np.flatnonzero(complements)
    complements = complements[copulas]
    stand_in = np.arange(len(heads))
    stand_in[copulas] = complements
    heads = stand_in[heads]
    for column in (heads, kinds, names):
        column[complements] = column[copulas]
    heads[copulas], kinds[copulas] = complements, _COPULA
    kinds[heads == 0] = _DROPPED
    return heads, kinds, names


def _fill(spans: AnnotatedMentions, determiners: bool) -> Iterator[Filled]:
    words, own = spans.words, spans.ends - 1
    heads, kinds, names = _stanford_links(words)
    if not determiners:
        kinds[words.has_relation("det")] = _DROPPED
    tags = words.tags.astype(np.int32) + words.strings.first_label
    by_head, counts = heads.argsort(kind="stable"), np.bincount(heads, minlength=len(heads))
    governing, steps = ranges(counts[own])
    children = by_head[(counts.cumsum() - counts)[own[governing]] + steps]

    for mentions, dependents, governs in ((np.arange(len(own)), own, False), (governing, children, True)):
        others = dependents if governs else heads[dependents]
        outside = (others < spans.starts[mentions]) | (others >= spans.ends[mentions])
        for kind, link in enumerate(_LINKS):
            wanted = outside & (kinds[dependents] == kind)
            at, word = dependents[wanted], words.ids[others[wanted]]
            middle = [tags[heads[at]], *[names[at]] * link.count("{}"), tags[at]]
            yield Filled(mentions[wanted], [*middle, word] if governs else [word, *middle])
