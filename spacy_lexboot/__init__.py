"""Learn domain lexicons and extraction patterns from a few seed words, and tag text with them.

Start with `learn` or `load`, which give a `Model`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import LexbootError
    from .jobs import add, experiments, init, preprocess, sample, suggest
    from .lexicon.known import with_known_terms
    from .lexicon.known_lists import read_known_terms
    from .lexicon.lexicon import Entry, Lexicon, Pattern
    from .lexicon.seeds import read_seeds
    from .methods.configs import load_method
    from .model import Model, learn, load
    from .opinions.spans import Opinion, get_opinions
    from .pipeline.bootstrapper import LexiconBootstrapper
    from .pipeline.tagger import LexiconTagger
    from .text.corpus import Corpus

    __version__: str

__all__ = [
    "Corpus",
    "Entry",
    "LexbootError",
    "Lexicon",
    "LexiconBootstrapper",
    "LexiconTagger",
    "Model",
    "Opinion",
    "Pattern",
    "add",
    "experiments",
    "get_opinions",
    "init",
    "learn",
    "load",
    "load_method",
    "preprocess",
    "read_known_terms",
    "read_seeds",
    "sample",
    "suggest",
    "with_known_terms",
]

# Imported on first use, so that `lexboot --help` does not wait for spaCy.
_MODULES = {
    ".errors": ["LexbootError"],
    ".jobs": ["add", "experiments", "init", "preprocess", "sample", "suggest"],
    ".lexicon.known": ["with_known_terms"],
    ".lexicon.known_lists": ["read_known_terms"],
    ".lexicon.lexicon": ["Entry", "Lexicon", "Pattern"],
    ".lexicon.seeds": ["read_seeds"],
    ".methods.configs": ["load_method"],
    ".model": ["Model", "learn", "load"],
    ".opinions.spans": ["Opinion", "get_opinions"],
    ".pipeline.bootstrapper": ["LexiconBootstrapper"],
    ".pipeline.tagger": ["LexiconTagger"],
    ".text.corpus": ["Corpus"],
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("spacy-lexboot")
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
