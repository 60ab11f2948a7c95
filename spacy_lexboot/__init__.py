"""Learn domain lexicons and extraction patterns from a few seed words, and tag text with them.

Start with `analyze` for findings, or with `learn` or `load`, which give a `Model`.
"""

# Lazy, so that `lexboot --help` does not wait for spaCy.
lazy from importlib.metadata import version as _version

lazy from .analysis import Analysis, analyze
lazy from .errors import LexbootError
lazy from .jobs import add, experiments, init, preprocess, sample, suggest
lazy from .lexicon.known import with_known_terms
lazy from .lexicon.known_lists import read_known_terms
lazy from .lexicon.lexicon import Entry, Lexicon, Pattern
lazy from .lexicon.seeds import read_seeds
lazy from .methods.configs import load_method
lazy from .model import Model, learn, load
lazy from .opinions.spans import Opinion, get_opinions
lazy from .pipeline.bootstrapper import LexiconBootstrapper
lazy from .pipeline.tagger import LexiconTagger
lazy from .text.corpus import Corpus

__all__ = [
    "Analysis",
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
    "analyze",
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


def __getattr__(name: str) -> str:
    if name == "__version__":
        return _version("spacy-lexboot")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
