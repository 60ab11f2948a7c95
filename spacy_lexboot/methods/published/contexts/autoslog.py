"""AutoSlog's templates (Riloff 1996; Table 7 in Ahmadi 2012), filled from an English spaCy parse."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ....errors import LexbootError
from ....text.dictionary import NOUN, VERB
from ....text.english import COPULAS, HAVE
from ..annotated import AnnotatedMentions
from .conjunctions import first_conjuncts
from .frames import Filled, Frame

_FOREIGN_OBJECTS = ("obj", "obl", "oa")  # of Universal Dependencies and of German pipelines

# "was" stands for any passive. A noun is marked, as "attack on" may also be a verb's pattern.
TEMPLATES = {
    "subject passive": "<subj> was {}",
    "subject active": "<subj> {}",
    "subject active object": "<subj> {} {}",
    "subject active infinitive": "<subj> {} to {}",
    "subject passive infinitive": "<subj> was {} to {}",
    "subject auxiliary object": "<subj> {} {}",
    "active or gerund": "{} <dobj>",
    "passive": "was {} <dobj>",
    "infinitive": "to {} <dobj>",
    "active infinitive": "{} to {} <dobj>",
    "passive infinitive": "was {} to {} <dobj>",
    "subject auxiliary": "{} {} <dobj>",
    "passive preposition": "was {} {} <np>",
    "active preposition": "{} {} <np>",
    "infinitive preposition": "to {} {} <np>",
    "noun preposition": "{} (noun) {} <np>",
}


@dataclass(frozen=True)
class AutoSlog:
    """Patterns for subjects, direct objects and the objects of prepositions."""

    min_terms: int = 1
    needs_parse: ClassVar[bool] = True

    def frames(self) -> Iterator[Frame]:
        """Yield one frame with all the templates."""
        yield Frame(list(TEMPLATES.values()), _fill)


def _fill(spans: AnnotatedMentions) -> Iterator[Filled]:
    words = spans.words
    if max(words.strings.labels(_FOREIGN_OBJECTS)) >= 0:
        raise LexbootError(
            "AutoSlog's templates are for English, with spaCy's English labels, such as dobj and pobj. "
            "For this parse, choose a method that uses windows or dependency triples, such as ahmadi."
        )
    is_subject, is_object = words.has_relation("nsubj", "nsubjpass"), words.has_relation("dobj", "attr")
    auxiliary = words.is_word(COPULAS | HAVE)
    verb = (words.classes == VERB) & ~auxiliary
    # The second kind has no auxiliary: "the people killed in the attack".
    passive = verb & (
        (words.first_child(words.has_relation("auxpass")) > 0)
        | words.has_relation("acl") & np.isin(words.tags, words.strings.labels(["VBN"]))
    )
    has_to = words.first_child(words.has_relation("aux") & words.is_word(["to"])) > 0
    infinitive, active = verb & ~passive & has_to, verb & ~passive & ~has_to
    is_complement = infinitive & words.has_relation("xcomp", "advcl")

    # Each item of a list has the role of the first.
    role = first_conjuncts(words, spans.ends - 1)
    head = words.heads[role]
    above = words.heads[head]
    subject, direct = is_subject[role], is_object[role]
    prepositional = words.has_relation("pobj")[role]
    its_subject, its_object, its_infinitive = (
        words.first_child(children)[head] for children in (is_subject, is_object, is_complement)
    )

    rules: dict[str, tuple[NDArray, ...]] = {
        "subject passive": (subject & passive[head], head),
        "subject active": (subject & active[head], head),
        "subject active object": (subject & active[head], head, its_object),
        "subject active infinitive": (subject & active[head], head, its_infinitive),
        "subject passive infinitive": (subject & passive[head], head, its_infinitive),
        "subject auxiliary object": (subject & auxiliary[head], head, its_object),
        "active or gerund": (direct & active[head], head),
        "passive": (direct & passive[head], head),
        "infinitive": (direct & infinitive[head], head),
        "active infinitive": (direct & is_complement[head] & active[above], above, head),
        "passive infinitive": (direct & is_complement[head] & passive[above], above, head),
        "subject auxiliary": (direct & auxiliary[head], its_subject, head),
        "passive preposition": (prepositional & passive[above], above, head),
        "active preposition": (prepositional & active[above], above, head),
        "infinitive preposition": (prepositional & infinitive[above], above, head),
        "noun preposition": (prepositional & (words.classes[above] == NOUN), above, head),
    }
    for name in TEMPLATES:
        applies, *places = rules[name]
        mentions = np.flatnonzero(applies & np.all(places, axis=0))
        yield Filled(mentions, [words.ids[place[mentions]] for place in places])
