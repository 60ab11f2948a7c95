"""The two factories. spaCy imports this module whenever it makes any pipeline, so it imports little."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from ..opinions.spans import SPANS_KEY
from .extensions import register_extensions
from .names import BOOTSTRAPPER, TAGGER

if TYPE_CHECKING:
    from .bootstrapper import LexiconBootstrapper
    from .tagger import LexiconTagger


register_extensions()


@Language.factory(BOOTSTRAPPER, default_config={"method": None, "n_process": 1})
def make_bootstrapper(
    nlp: Language, name: str, method: str | Callable[..., Any] | None, n_process: int
) -> "LexiconBootstrapper":  # noqa: UP037 (spaCy evaluates it)
    """Make a `LexiconBootstrapper`. That class documents `nlp`, `name`, `method` and `n_process`."""
    from .bootstrapper import LexiconBootstrapper

    return LexiconBootstrapper(nlp, name, method=method, n_process=n_process)


@Language.factory(
    TAGGER,
    assigns=["doc.spans"],
    default_config={
        "spans_key": SPANS_KEY,
        "annotate_ents": False,
        "overwrite": False,
        "threshold": None,
        "sources": None,
        "opinions": True,
        "cues": None,
        "scorer": {"@scorers": "lexboot.SpanScorer.v1"},
    },
    default_score_weights={
        f"spans_{SPANS_KEY}_f": 1.0,
        f"spans_{SPANS_KEY}_p": 0.0,
        f"spans_{SPANS_KEY}_r": 0.0,
        f"spans_{SPANS_KEY}_per_type": None,
    },
)
def make_tagger(
    nlp: Language,
    name: str,
    spans_key: str | None,
    annotate_ents: bool,
    overwrite: bool,
    threshold: float | None,
    sources: list[str] | None,
    opinions: bool,
    cues: dict[str, list[str]] | None,
    scorer: Callable[..., Any] | None,
) -> "LexiconTagger":  # noqa: UP037 (spaCy evaluates it)
    """Make a `LexiconTagger` with the vocabulary of `nlp`. That class documents the other arguments."""
    from .tagger import LexiconTagger

    return LexiconTagger(
        nlp.vocab,
        name,
        spans_key=spans_key,
        annotate_ents=annotate_ents,
        overwrite=overwrite,
        threshold=threshold,
        sources=sources,
        opinions=opinions,
        cues=cues,
        scorer=scorer,
    )
