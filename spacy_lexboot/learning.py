"""One run of learning: reviews, seeds, decisions and known terms in, and a lexicon out."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from .errors import LexbootError, logger
from .io.formats.records import Records
from .io.printing import first_few
from .lexicon.decisions import History, apply_decisions, seeds_before_decisions
from .lexicon.known import KNOWN, keeping_known_terms, known_terms, with_known_terms
from .lexicon.known_lists import collect_known_terms
from .lexicon.lexicon import Lexicon
from .lexicon.seeds import Seeds
from .lexicon.storage import lexicon_from_bytes
from .methods.configs import DEFAULT_METHOD, method_block, resolve_method
from .methods.method import Method
from .pipeline.bootstrapper import LexiconBootstrapper, fit_lexicon
from .pipeline.corpora import ReviewSource, reader_name
from .pipeline.hosts import ANNOTATIONS, Base, learning_needs, load_base, main_tagger, pipes_for
from .pipeline.names import MODEL_MARKER
from .refine.history import gather_decisions
from .scheduling import open_workers
from .text.corpus import Corpus
from .text.spelling import LITERAL, Spelling
from .text.tokenizer import WebTokenizer
lazy from .methods.default.drafting import choose_seeds


class Run(NamedTuple):
    """What one run of learning gave."""

    recipe: Recipe  # with the seeds that it used
    lexicon: Lexicon
    notes: list[str]  # for the user, on the seeds and the decisions


@dataclass(frozen=True)
class Recipe:
    """All that a model needs to learn again. `lexboot.learn` documents the fields.

    With no seeds, it takes those of the previous lexicon if it `keeps_seeds`, or else chooses some.
    """

    reviews: ReviewSource
    seeds: Seeds
    method: Method
    base: Base
    n_process: int = 1
    scheduler: str | None = None
    keep_index: bool = True
    keeps_seeds: bool = True

    def run(
        self, previous: Lexicon | None, fresh: bool, decisions: Sequence[Path | Records], known: Any
    ) -> Run:
        """Learn a lexicon.

        Args:
            previous: The lexicon that it replaces, whose decisions and known terms it keeps.
            fresh: Keep neither.
            decisions: Tables of new decisions.
            known: New known terms.
        """
        spelling, terms, nlp = (
            self._expected_spelling(previous),
            collect_known_terms(known),
            load_base(self.base),
        )
        reader = reader_name(self.base) if self.keep_index and not self.scheduler else None
        with (
            open_workers(self.n_process, self.scheduler) as workers,
            self.reviews.reused_corpus(nlp, learning_needs(self.method, nlp.lang), workers, reader) as corpus,
        ):
            given, source = (
                (self.seeds, []) if self.seeds else self._find_seeds(corpus, None if fresh else previous)
            )
            history, notes = gather_decisions(decisions, given, previous, fresh, spelling)
            seeds = apply_decisions(given, history.decisions, spelling)
            lexicon = history.kept_in(fit_lexicon(nlp, self.method, corpus, seeds))
        lexicon = keeping_known_terms(lexicon, None if fresh else previous)
        if lexicon.needs_tags and not pipes_for(nlp, ["POS"]):
            logger.warning(
                "The lexicon was learned from tags that this pipeline cannot make. To tag with it, "
                "learn with `base=...`, or source its tagger into a pipeline that tags parts of speech."
            )
        return Run(
            replace(self, seeds=given),
            with_known_terms(lexicon, terms) if terms else lexicon,
            [*source, *notes],
        )

    def sign(self, nlp: Language) -> None:
        """Note in the meta of `nlp` whether the text was prepared, and a hash of the corpus and the seeds.

        The workflow uses the hash to recognise a model that was learned from its own preprocessed sample.
        """
        nlp.meta["prepared"] = self.reviews.prepare
        nlp.meta.pop("learned_from", None)
        if (manifests := self.reviews.manifests()) and len(manifests) == len(self.reviews.paths):
            inputs = [
                [each.texts for each in manifests],
                {name: own.seeds for name, own in self.seeds.items()},
            ]
            nlp.meta["learned_from"] = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()

    def _find_seeds(self, corpus: Corpus, previous: Lexicon | None) -> tuple[Seeds, list[str]]:
        if self.keeps_seeds and previous is not None and (seeds := seeds_before_decisions(previous)):
            return seeds, ["The seeds are those of the previous model."]
        seeds = choose_seeds(corpus, self.method)
        return seeds, [f"Seeds chosen for {label}: {', '.join(own.seeds)}" for label, own in seeds.items()]

    def _expected_spelling(self, previous: Lexicon | None) -> Spelling:
        """Which terms the method will take for one, as nearly as can be known before it reads the corpus."""
        if not getattr(self.method, "merges_plurals", False):
            return LITERAL
        return previous.spelling if previous is not None and previous.spelling.lemmas else Spelling()


def recipe_of(nlp: Language, reviews: ReviewSource) -> Recipe:
    """Return the recipe that learns the lexicon of `nlp` again from `reviews`, with its seeds and method."""
    own = [pipe for _, pipe in nlp.components if isinstance(pipe, LexiconBootstrapper)]
    method = (own[0] if own else LexiconBootstrapper(nlp)).make_method()
    is_plain = nlp.lang == "en" and isinstance(nlp.tokenizer, WebTokenizer) and not nlp.vocab.vectors.size
    base = None if is_plain and not pipes_for(nlp, ANNOTATIONS) else reviews.base(None) or nlp
    return Recipe(reviews, seeds_before_decisions(main_tagger(nlp).lexicon), method, base)


def choose_method(
    method: str | Method | None,
    config: Path | str | None,
    settings: Mapping[str, Any] | None,
    lists: Mapping[str, Path | str | None],
) -> tuple[Method, dict[str, Any] | None]:
    """The method that `lexboot.learn`'s arguments name, and its [method] block if it has one.

    Args:
        method: A method, or its name.
        config: A config file, in place of `method`.
        settings: Values for the block, by their dotted names.
        lists: The paths of the published methods' word lists, by their settings' names.
    """
    if method and config:
        raise LexbootError("Give `method=...` or `config=...`, and not both: each names a method.")
    paths = {f"method.{name}": str(path) for name, path in lists.items() if path}
    if callable(method):
        if settings or paths:
            raise LexbootError("A method that is given as a function has no settings to change.")
        return method, None
    block = method_block(Path(config) if config else method or DEFAULT_METHOD, {**(settings or {}), **paths})
    if paths and block.get("@misc") == "lexboot.Default.v1":
        raise LexbootError(
            "`candidates=...` and `opinion_words=...` are for the published methods. Add `method=...`."
        )
    return resolve_method(block), block


def stored_lexicon(folder: Path, fresh: bool) -> Lexicon | None:
    """Return the lexicon of the model in `folder`, or None. With `fresh`, a damaged one counts as none."""
    if not (folder / MODEL_MARKER).is_file():
        return None
    try:
        return lexicon_from_bytes((folder / MODEL_MARKER).read_bytes())
    except LexbootError as error:
        if fresh:
            return None
        raise LexbootError(
            f"Cannot read the decisions that {folder} may hold. {error} To replace it, add `fresh=True`."
        ) from None


def users_work(lexicon: Lexicon | None) -> set[tuple[str, ...]]:
    """Return the decisions and known terms in `lexicon`, which learning again could not recover."""
    if lexicon is None:
        return set()
    known = {(label, term, KNOWN) for label, terms in known_terms(lexicon).items() for term in terms}
    return known | {decision[:3] for decision in History.of(lexicon).decisions}


def check_nothing_lost(folder: Path, kept: set[tuple[str, ...]], advice: str) -> None:
    """Refuse to replace the model in `folder` if it holds a user's work beyond what is `kept`.

    Args:
        folder: The folder that is about to be written.
        kept: The `users_work` that its new model has, or has had.
        advice: What the user can do instead.
    """
    if lost := users_work(stored_lexicon(folder, fresh=False)) - kept:
        raise LexbootError(
            f"The model in {folder} holds decisions or known terms that would be lost "
            f"({first_few(sorted(work[1] for work in lost), 5)}). {advice}"
        )
