"""Open the pipelines that host the components, and choose which of their other components to run."""

import os
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.vocab import Vocab
from thinc.api import Config

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..opinions.language import language_of
from ..tagging.annotator import Annotator
from ..tagging.rows import RowTagger
from .names import BOOTSTRAPPER, TAGGER
from .tagger import LexiconTagger

# Tags also come from rules, which may read what a tagger or an encoder has set.
_TAGS = frozenset(["token.tag", "token.pos", "token.morph", "doc.tensor", "doc._.trf_data"])
_ASSIGNED = {
    "POS": _TAGS,
    "TAG": _TAGS,
    "LEMMA": _TAGS | {"token.lemma"},
    "DEP": _TAGS | {"token.dep", "token.head", "token.is_sent_start"},
}
ANNOTATIONS = frozenset(_ASSIGNED)
_BASES_OWN_META = ("author", "email", "url", "notes", "performance", "speed")

Base = Language | str | os.PathLike[str] | None


def load_base(base: Base, vocab: Vocab | bool = True) -> Language:
    """Load a pipeline to build on, which the caller may change.

    Args:
        base: A pipeline's name or folder, or a pipeline to copy. Without one, blank English with the
            tokenizer for web text.
        vocab: The vocabulary of that blank pipeline, if not a new one.
    """
    if isinstance(base, Language):
        return deepcopy(base)
    if not base:
        return spacy.blank(
            "en", vocab=vocab, config={"nlp": {"tokenizer": {"@tokenizers": "lexboot.WebTokenizer.v1"}}}
        )
    base = str(base)
    if not (base.startswith("blank:") or spacy.util.is_package(base) or Path(base, "config.cfg").is_file()):
        raise LexbootError(
            f"The pipeline {base!r} is neither an installed package nor a pipeline's folder. "
            "Install it, as in `python -m spacy download en_core_web_sm`, or check the path."
        )
    return _load(base)


def is_pipeline(path: Path) -> bool:
    """Return whether `path` names a saved or an installed pipeline."""
    return (path / "config.cfg").is_file() or (not path.exists() and spacy.util.is_package(str(path)))


def load_model(model: str | os.PathLike[str]) -> Language:
    """Load `model`, a saved or installed pipeline, and check that it has a lexicon tagger."""
    advice = "Give a folder that `lexboot.learn` wrote."
    if not is_pipeline(path := Path(model)):
        raise LexbootError(f"{model} is not a saved pipeline. {advice}")
    nlp = _load(path if path.exists() else str(path))
    if not taggers(nlp):
        raise LexbootError(f"{model} has no {TAGGER}. {advice}")
    return nlp


def main_tagger(nlp: Language) -> LexiconTagger:
    """Return the lexicon tagger of `nlp` that has the usual name, or else the first."""
    if not taggers(nlp):
        raise LexbootError(f"The pipeline has no {TAGGER}. Add one, or start with `lexboot.learn`.")
    return min(taggers(nlp), key=lambda tagger: tagger.name != TAGGER)


def row_tagger(nlp: Language, annotator: Annotator | None = None) -> RowTagger:
    """Make a `RowTagger` that tags as the main tagger of `nlp` does, or would with another `annotator`."""
    tagger = main_tagger(nlp)
    annotator = annotator or tagger.annotator
    return RowTagger(nlp, pipes_before(nlp, tagger, annotator.opinions), annotator)


def _load(source: str | Path) -> Language:
    try:
        return spacy.load(source)
    except LexbootError:
        raise
    except Exception as error:  # a damaged file fails in whichever library reads it
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        raise LexbootError(f"Cannot open the pipeline {source}, which may be damaged: {reason}") from error


def make_model(base: Base, lexicon: Lexicon, method: Mapping[str, Any] | None = None) -> Language:
    """Build the pipeline to save. The base is loaded anew, so its vocabulary has none of the corpus's text.

    Args:
        base: The pipeline to add the two components to, as `load_base` takes it.
        lexicon: The tagger's lexicon.
        method: The [method] block, with which the pipeline's bootstrapper would learn again.
    """
    nlp = load_base(base)
    for name in (BOOTSTRAPPER, TAGGER):
        if name in nlp.component_names:
            nlp.remove_pipe(name)
        nlp.add_pipe(name)
    main_tagger(nlp).set_lexicon(lexicon)
    if method is not None and "${" not in repr(method):  # which a config would take for a variable
        nlp.config = Config(
            {**nlp.config, "method": dict(method)},
            is_interpolated=False,
            section_order=nlp.config.section_order,
        )
    # The base's licence and sources still apply to its components, but its makers and scores are not ours.
    nlp.meta = {key: value for key, value in nlp.meta.items() if key not in _BASES_OWN_META}
    # Under its base's name, a package of this pipeline would replace the base.
    nlp.meta.update(name="lexicon", version="1.0.0", description=f"Tags {', '.join(lexicon.labels)}.")
    return nlp


def identity(nlp: Language) -> str:
    """Return a name that `nlp` shares with the pipelines that tokenise and annotate as it does."""
    tokenizer = nlp.config["nlp"]["tokenizer"]["@tokenizers"]
    return (
        f"{tokenizer} {nlp.meta['name']}-{nlp.meta['version']}" if pipes_for(nlp, ANNOTATIONS) else tokenizer
    )


def taggers(nlp: Language) -> list[LexiconTagger]:
    """Return the lexicon taggers of `nlp`, including disabled ones."""
    return [pipe for _, pipe in nlp.components if isinstance(pipe, LexiconTagger)]


def learning_needs(method: object, lang: str | None) -> frozenset[str]:
    """Return the annotations that `method` needs to learn from text in the language `lang`.

    Only English has parts of speech and plurals without a model, so other languages need POS and LEMMA too.
    """
    return frozenset(getattr(method, "needs", ())) | (frozenset() if lang == "en" else {"POS", "LEMMA"})


def pipes_for(nlp: Language, needs: Collection[str]) -> list[str]:
    """Name the components of `nlp` that must run to give the annotations in `needs`."""
    return _suppliers(nlp, nlp.pipe_names, needs, retokenize=False) if needs else []


def pipes_before(nlp: Language, tagger: LexiconTagger, opinions: bool) -> list[str]:
    """Name the components of `nlp` that the spans of `tagger` depend on, and with `opinions` its opinions."""
    names = [name for name, _ in nlp.pipeline]
    place = next((i for i, (_, pipe) in enumerate(nlp.pipeline) if pipe is tagger), len(names))
    needs = ["POS"] if tagger.lexicon.needs_tags else []
    if opinions and tagger.lexicon.opinion_labels and language_of(tagger.lexicon) != "en":
        needs.append("DEP")
    if not needs and not any(nlp.get_pipe_meta(name).retokenizes for name in names[:place]):
        return []
    return _suppliers(nlp, names[:place], needs, retokenize=True)


def _suppliers(nlp: Language, names: Iterable[str], needs: Collection[str], retokenize: bool) -> list[str]:
    wanted = set(_TAGS).union(*(_ASSIGNED.get(need, ()) for need in needs))
    chosen: list[str] = []
    for name in reversed(list(names)):
        meta = nlp.get_pipe_meta(name)
        if meta.factory == BOOTSTRAPPER or (meta.retokenizes and not retokenize):
            continue
        # A component that does not declare what it assigns may assign anything.
        if meta.retokenizes or not meta.assigns or wanted.intersection(meta.assigns):
            chosen.insert(0, name)
            wanted.update(meta.requires)
    return chosen
