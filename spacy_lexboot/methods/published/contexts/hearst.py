"""Hearst's (1992) six templates for hyponyms (Table 4 in Ahmadi 2012)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ....text.arrays import inner_words
from ....text.dictionary import ADJECTIVE
from ....text.english import ARTICLES, DETERMINERS, NUMBERS, POSSESSIVES
from ....text.spelling import LITERAL
from ..annotated import AnnotatedMentions
from .conjunctions import LONGEST_LIST
from .frames import Filled, Frame

# The templates are matched on a string with a symbol for each noun phrase and for each word outside one.
PHRASE, COMMA, AND, OR, SUCH, AS, OTHER, INCLUDING, ESPECIALLY, ANY_WORD, SKIPPED = "N,&|SAOIEx-"
_SYMBOLS = {
    ",": COMMA,
    "and": AND,
    "or": OR,
    "such": SUCH,
    "as": AS,
    "other": OTHER,
    "including": INCLUDING,
    "especially": ESPECIALLY,
}
_BEFORE_PHRASE = ARTICLES | DETERMINERS | NUMBERS | POSSESSIVES
_CLASS = f"(?P<class>{PHRASE})"
_SERIES = f"{PHRASE}(?:{COMMA}{PHRASE}){{0,{LONGEST_LIST}}}"
_ITEMS = f"(?P<items>{_SERIES}(?:{COMMA}?[{AND}{OR}]{PHRASE})?)"
TEMPLATES = {
    "{} such as _": f"{_CLASS}{COMMA}?{SUCH}{AS}{_ITEMS}",
    "such {} as _": f"{SUCH}{_CLASS}{AS}{_ITEMS}",
    "_ or other {}": f"(?P<items>{_SERIES}){COMMA}?[{OR}]{OTHER}{_CLASS}",
    "_ and other {}": f"(?P<items>{_SERIES}){COMMA}?{AND}{OTHER}{_CLASS}",
    "{} including _": f"{_CLASS}{COMMA}?{INCLUDING}{_ITEMS}",
    "{} especially _": f"{_CLASS}{COMMA}?{ESPECIALLY}{_ITEMS}",
}


@dataclass(frozen=True)
class HearstPatterns:
    """Such as "countries including _" and "_ and other injuries". The partner is the name of the class."""

    min_terms: int = 1
    needs_parse: ClassVar[bool] = False

    def frames(self) -> Iterator[Frame]:
        """Yield one frame with all the templates."""
        yield Frame(list(TEMPLATES), _fill, LITERAL)


def _fill(spans: AnnotatedMentions) -> Iterator[Filled]:
    words = spans.words
    symbols = np.full(len(words.ids), ANY_WORD, "S1")
    symbols[(words.classes == ADJECTIVE) | words.is_word(_BEFORE_PHRASE)] = SKIPPED
    for word, symbol in _SYMBOLS.items():
        symbols[words.is_word([word])] = symbol
    symbols[spans.starts] = PHRASE
    symbols[inner_words(spans.starts, spans.ends)] = SKIPPED
    places = np.flatnonzero(symbols != SKIPPED.encode())
    text = symbols[places].tobytes().decode()
    for expression in TEMPLATES.values():
        found = [
            (item, match.start("class"))
            for match in re.finditer(expression, text)
            for item in range(*match.span("items"))
            if text[item] == PHRASE
        ]
        items, classes = places[np.array(found, np.int64).reshape(-1, 2).T]
        near = words.sentences[items] == words.sentences[classes]
        yield Filled(spans.starts.searchsorted(items[near]), [spans.starts.searchsorted(classes[near])])
