"""Open the pipelines that host the components, and choose which of their other components to run."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from thinc.api import Config

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from .factories import BOOTSTRAPPER, TAGGER
from .tagger import LEXICON_FILE, LexiconTagger

# Tags also come from rules, which may read what a tagger or an encoder has set.
_TAGS = frozenset(["token.tag", "token.pos", "token.morph", "doc.tensor", "doc._.trf_data"])
_ASSIGNED = {
    "POS": _TAGS,
    "TAG": _TAGS,
    "LEMMA": _TAGS | {"token.lemma"},
    "DEP": _TAGS | {"token.dep", "token.head", "token.is_sent_start"},
}
ANNOTATIONS = frozenset(_ASSIGNED)
# A folder that holds this is a model, which a command may replace.
MODEL_MARKER = f"{TAGGER}/{LEXICON_FILE}"


def load_base(base: str | None) -> Language:
    """The named pipeline or, without one, blank English with the tokenizer for web text."""
    if not base:
        return spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "lexboot.WebTokenizer.v1"}}})
    if not (base.startswith("blank:") or spacy.util.is_package(base) or Path(base, "config.cfg").is_file()):
        raise LexbootError(
            f"The pipeline {base!r} is neither an installed package nor a pipeline's folder. "
            "Install it, as in `python -m spacy download en_core_web_sm`, or check the path."
        )
    return _load(base)


def load_model(model: str | Path) -> tuple[Language, LexiconTagger]:
    """A saved or installed pipeline, and its tagger: the one with the usual name, or else the first."""
    if Path(model, "config.cfg").is_file():
        nlp = _load(Path(model))
    elif not Path(model).exists() and spacy.util.is_package(str(model)):
        nlp = _load(str(model))
    else:
        raise LexbootError(f"{model} is not a saved pipeline. Give a folder that `lexboot learn` wrote.")
    if not taggers(nlp):
        raise LexbootError(f"{model} has no {TAGGER}. Give a folder that `lexboot learn` wrote.")
    return nlp, min(taggers(nlp), key=lambda tagger: tagger.name != TAGGER)


def _load(source: str | Path) -> Language:
    try:
        return spacy.load(source)
    except LexbootError:
        raise
    except Exception as error:  # a damaged file fails in whichever library reads it
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        raise LexbootError(f"Cannot open the pipeline {source}, which may be damaged: {reason}") from error


def make_model(base: str | None, lexicon: Lexicon, method: Mapping[str, Any] | None = None) -> Language:
    """A pipeline to save. It is opened anew, so its vocabulary holds none of the corpus's text.

    `method` is the [method] block, with which the pipeline's bootstrapper would learn again.
    """
    nlp = load_base(base)
    for name in (BOOTSTRAPPER, TAGGER):
        if name in nlp.component_names:
            nlp.remove_pipe(name)
        nlp.add_pipe(name)
    next(tagger for tagger in taggers(nlp) if tagger.name == TAGGER).set_lexicon(lexicon)
    if method is not None and "${" not in repr(method):  # which a config would take for a variable
        nlp.config = Config(
            {**nlp.config, "method": dict(method)},
            is_interpolated=False,
            section_order=nlp.config.section_order,
        )
    # Under its base's name, a package of this pipeline would replace the base.
    nlp.meta.update(name="lexicon", version="1.0.0", description=f"Tags {', '.join(lexicon.labels)}.")
    return nlp


def identity(nlp: Language) -> str:
    """Pipelines that share this cut and annotate a text alike."""
    tokenizer = nlp.config["nlp"]["tokenizer"]["@tokenizers"]
    return (
        f"{tokenizer} {nlp.meta['name']}-{nlp.meta['version']}" if pipes_for(nlp, ANNOTATIONS) else tokenizer
    )


def taggers(nlp: Language) -> list[LexiconTagger]:
    return [pipe for _, pipe in nlp.components if isinstance(pipe, LexiconTagger)]


def learning_needs(method: object, lang: str | None) -> frozenset[str]:
    """The annotations to learn from. Only English has word classes and plurals without a model."""
    return frozenset(getattr(method, "needs", ())) | (frozenset() if lang == "en" else {"POS", "LEMMA"})


def pipes_for(nlp: Language, needs: Collection[str]) -> list[str]:
    """The components that give these annotations."""
    return _suppliers(nlp, nlp.pipe_names, needs, retokenize=False) if needs else []


def pipes_before(nlp: Language, tagger: LexiconTagger) -> list[str]:
    """The components that the tagger's spans depend on."""
    names = [name for name, _ in nlp.pipeline]
    place = next((i for i, (_, pipe) in enumerate(nlp.pipeline) if pipe is tagger), len(names))
    needs = ["POS"] if tagger.lexicon.needs_tags else []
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
