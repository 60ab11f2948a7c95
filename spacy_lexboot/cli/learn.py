"""`lexboot learn`."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import LexbootError
from . import options
from .console import logger, say
from .known import Known, list_paths, read_lists

if TYPE_CHECKING:
    from ..lexicon.lexicon import Lexicon
    from ..lexicon.seeds import Seeds

_TERMS_SHOWN = 10
_MISSING_SEEDS_SHOWN = 50


def learn(
    reviews: Annotated[
        list[Path],
        Argument(
            metavar="REVIEWS...", help="Review files or folders, a preprocessed corpus, or - for stdin."
        ),
    ],
    seeds: Annotated[Path, Option("--seeds", "-s", metavar="SEEDS.yml", help="A few words for each label.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL_DIR", help="The pipeline to write.")],
    decisions: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Terms to accept, reject or relabel, or an edited export. Repeatable."),
    ] = None,
    previous: Annotated[
        Path | None,
        Option(metavar="MODEL_DIR", help="The model whose decisions to keep, if not the one at --output."),
    ] = None,
    fresh: Annotated[
        bool, Option("--fresh", help="Drop the previous model's decisions and known terms.")
    ] = False,
    known: Known = None,
    method: Annotated[str | None, Option(metavar="NAME", help="A method other than the default.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="A config with a [method] block.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="method.NAME=VALUE", help="Change one of the method's settings. Repeatable."),
    ] = None,
    candidates: Annotated[
        Path | None, Option(metavar="FILE", help="For a published method: learn only terms in this list.")
    ] = None,
    opinion_words: Annotated[
        Path | None, Option(metavar="FILE", help="For a published method: the words to trim from phrases.")
    ] = None,
    base: options.Base = None,
    code: options.Code = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Learn each label's terms and patterns, and save them as a spaCy pipeline."""
    from ..io.atomic import atomic_folder
    from ..lexicon.decisions import apply_decisions
    from ..lexicon.known import known_terms, with_known_terms
    from ..lexicon.seeds import read_seeds
    from ..methods.configs import DEFAULT_METHOD, method_block, resolve_method
    from ..pipeline.bootstrapper import LexiconBootstrapper
    from ..pipeline.corpora import ReviewFiles
    from ..pipeline.factories import BOOTSTRAPPER
    from ..pipeline.hosts import MODEL_MARKER, load_base, make_model, pipes_for
    from . import refining

    if method and config:
        raise LexbootError("Give --method or --config, and not both: each names a method.")
    labels = read_seeds(seeds)
    options.import_code(code)
    lists = {"method.candidates": candidates, "method.opinion_words": opinion_words}
    overrides = dict(map(_setting, settings or [])) | {
        name: str(path) for name, path in lists.items() if path
    }
    block = method_block(config or method or DEFAULT_METHOD, overrides)
    is_default = block.get("@misc") == "lexboot.Default.v1"
    if any(lists.values()) and is_default:
        raise LexbootError("--candidates and --opinion-words are for the published methods. Add --method.")
    learner = resolve_method(block)
    files = ReviewFiles(tuple(reviews), text_field, rating_field, prepare)
    base = base or next((manifest.base for manifest in files.manifests()), None)

    decision_files = list(filter(None, decisions or []))
    inputs = [*reviews, seeds, *decision_files, config, code, base, *lists.values(), *list_paths(known)]
    with atomic_folder(output, MODEL_MARKER, inputs) as folder:
        before = refining.previous_lexicon(previous, output, fresh)
        spelling = refining.spelling_for(before, merges_plurals=is_default)
        history = refining.gather_decisions(decision_files, labels, before, fresh, spelling)
        decided = apply_decisions(labels, history.decisions, spelling)
        own_terms = [known_terms(before) if before and not fresh else {}, read_lists(known or ())]
        bootstrapper = LexiconBootstrapper(load_base(base), BOOTSTRAPPER, method=learner, n_process=1)
        with options.open_workers(n_process, scheduler) as bootstrapper.workers:
            lexicon = history.kept_in(bootstrapper.fit(files, decided))
        for terms in filter(None, own_terms):
            lexicon = with_known_terms(lexicon, terms)
        if lexicon.needs_tags and not pipes_for(bootstrapper.nlp, ["POS"]):
            logger.warning(
                "The lexicon was learned from tags that this pipeline cannot make. To tag with it, "
                "learn with --base, or source its tagger into a pipeline that tags parts of speech."
            )
        del bootstrapper  # a base's vectors are large
        nlp = make_model(base, lexicon, block)
        if len(files.manifests()) == len(reviews):
            nlp.meta["learned_from"] = _inputs_hash(
                [manifest.texts for manifest in files.manifests()], labels
            )
        nlp.to_disk(folder)
    describe(lexicon)
    if before:
        refining.describe_changes(before, lexicon)
    say(f"Saved the pipeline to {output}.")


def _inputs_hash(texts: list[str], labels: "Seeds") -> str:
    """By this the workflow tells a model of its sample from a user's own."""
    seeds = {label: given.seeds for label, given in labels.items()}
    return hashlib.sha256(json.dumps([texts, seeds]).encode()).hexdigest()


def _setting(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals:
        raise LexbootError(f"--set {given} has no value. Write it as in --set method.NAME=VALUE.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def describe(lexicon: "Lexicon") -> None:
    """Print each label's size and first learned terms, and the seeds that the corpus lacks."""
    for label in lexicon.labels:
        entries = lexicon.trusted(label)
        learned = [entry.term for entry in entries if entry.origin == "learned"]
        first = f": {', '.join(learned[:_TERMS_SHOWN])}" if learned else ""
        say(f"{label}: {len(entries):,} terms, {len(learned):,} of them learned{first}")
        if missing := [entry.term for entry in entries if entry.origin == "seed" and not entry.frequency]:
            more = len(missing) - _MISSING_SEEDS_SHOWN
            rest = f", and {more:,} more" if more > 0 else ""
            say(f"  Seeds that the corpus lacks: {', '.join(missing[:_MISSING_SEEDS_SHOWN])}{rest}")
