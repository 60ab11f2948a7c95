"""Learn domain lexicons and extraction patterns from a few seed words, and tag text with them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import LexbootError
    from .lexicon.known import read_known_terms, with_known_terms
    from .lexicon.lexicon import Entry, Lexicon, Pattern
    from .lexicon.seeds import read_seeds
    from .methods.configs import load_method
    from .opinions.spans import Opinion, get_opinions
    from .pipeline.bootstrapper import LexiconBootstrapper
    from .pipeline.tagger import LexiconTagger
    from .text.corpus import Corpus

__all__ = [
    "Corpus",
    "Entry",
    "LexbootError",
    "Lexicon",
    "LexiconBootstrapper",
    "LexiconTagger",
    "Opinion",
    "Pattern",
    "get_opinions",
    "load_method",
    "read_known_terms",
    "read_seeds",
    "with_known_terms",
]

# Imported on first use, so that `lexboot --help` does not wait for spaCy.
_MODULES = {
    "Corpus": ".text.corpus",
    "Entry": ".lexicon.lexicon",
    "LexbootError": ".errors",
    "Lexicon": ".lexicon.lexicon",
    "LexiconBootstrapper": ".pipeline.bootstrapper",
    "LexiconTagger": ".pipeline.tagger",
    "Opinion": ".opinions.spans",
    "Pattern": ".lexicon.lexicon",
    "get_opinions": ".opinions.spans",
    "load_method": ".methods.configs",
    "read_known_terms": ".lexicon.known",
    "read_seeds": ".lexicon.seeds",
    "with_known_terms": ".lexicon.known",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
