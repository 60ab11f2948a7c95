"""The interface of a learning method."""

from typing import Protocol

from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import Seeds
from ..text.corpus import Corpus


class Method(Protocol):
    """Learns a lexicon from a corpus and seeds. A config's [method] block names the function that makes it.

    A method may have `needs`: the token annotations that it reads where a pipeline can give them
    (a set of "POS", "TAG", "LEMMA", "DEP"). A pipeline's components run only for a method that needs them.
    With a true `merges_plurals`, a decision on a term also covers its plural.
    """

    def __call__(self, corpus: Corpus, seeds: Seeds) -> Lexicon: ...
