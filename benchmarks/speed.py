"""Time spacy-lexboot beside its peers, and print a Markdown table.

python benchmarks/speed.py REVIEWS SEEDS [JOB ...]

The jobs are learn, tag, findings, one_core, relearn, component, workflow, start, commands, scale and base.
All but the last two run by default. REVIEWS is JSON Lines, and PEER_PYTHON a Python with gensim and spaCy.
For the job base, give reviews and seeds in another language, and set BASE to a pipeline of that language.
"""

import itertools
import json
import os
import random
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import spacy
from enlarge import enlarge
from measure import Cost, Trial, command, in_turns
from peers import span_ruler
from spacy.language import Language

import spacy_lexboot as lexboot
from spacy_lexboot.io.reviews import read_reviews
from spacy_lexboot.lexicon.lexicon import Entry
from spacy_lexboot.lexicon.seeds import read_seeds

PYTHON = sys.executable
LEXBOOT = [PYTHON, "-m", "spacy_lexboot"]
PEER = [os.environ.get("PEER_PYTHON", PYTHON), Path(__file__).with_name("peers.py")]
BASELINE = [PYTHON, Path(__file__).with_name("baselines.py")]
USUAL_JOBS = "learn tag findings one_core relearn component workflow start commands".split()
_RUN_BASE = """
import collections, spacy, srsly
rows = (srsly.read_gzip_jsonl if {reviews!r}.endswith(".gz") else srsly.read_jsonl)({reviews!r})
collections.deque(spacy.load({name!r}, disable={unneeded!r}).pipe(row["text"] for row in rows), 0)
"""

Row = tuple[str, Cost, str, Cost | None]  # the job, our cost, what it is set against, and that one's cost


def _drain(pipe: Callable[[list], Iterator], items: list) -> None:
    deque(pipe(items), 0)


class Bench:
    """Each public method that returns an iterator is a job, and yields rows of the table."""

    def __init__(self, reviews: Path, seeds: Path, scratch: Path) -> None:
        self.reviews, self.seeds, self.scratch = reviews, seeds, scratch
        self.terms = scratch / "terms.json"

    def _learn(self, reviews: Path, output: Path, *options: str) -> Cost:
        return command(*LEXBOOT, "learn", reviews, "--seeds", self.seeds, "--output", output, *options)

    def _tag(self, reviews: Path, *options: str) -> Cost:
        return command(
            *LEXBOOT, "tag", self.model, reviews, "--output", self.scratch / "tagged.jsonl", *options
        )

    def _analyze(self, reviews: Path) -> Cost:
        return command(*LEXBOOT, "analyze", reviews, "--output", self.scratch / f"analysis of {reviews.name}")

    @cached_property
    def learning(self) -> Cost:
        return self._learn(self.reviews, self.scratch / "model")

    @property
    def model(self) -> Path:
        _ = self.learning
        return self.scratch / "model"

    @cached_property
    def tagging(self) -> Cost:
        return self._tag(self.reviews)

    @cached_property
    def analysis(self) -> Cost:
        return self._analyze(self.reviews)

    @cached_property
    def peer_learning(self) -> Cost:
        seeds = self.scratch / "seeds.json"
        seeds.write_text(json.dumps({label: given.seeds for label, given in read_seeds(self.seeds).items()}))
        return command(*PEER, "learn", self.reviews, seeds, self.terms)

    def learn(self) -> Iterator[Row]:
        yield "`lexboot learn`", self.learning, "word2vec", self.peer_learning

    def tag(self) -> Iterator[Row]:
        _ = self.peer_learning  # writes the peer's terms
        peer = command(*PEER, "tag", self.terms, self.reviews, self.scratch / "peer.jsonl")
        yield "`lexboot tag`", self.tagging, "SpanRuler", peer

    def findings(self) -> Iterator[Row]:
        yield "`lexboot analyze`", self.analysis, "word2vec, to learn", self.peer_learning
        for name, output in (("summarize", "summary.csv"), ("report", "report.html")):
            cost = command(*LEXBOOT, name, self.model, self.reviews, "--output", self.scratch / output)
            yield f"`lexboot {name}`", cost, "`lexboot tag`", self.tagging

    def one_core(self) -> Iterator[Row]:
        terms, output = self.scratch / "lexicon.json", self.scratch / "baseline.jsonl"
        terms.write_text(json.dumps([entry[:2] for entry in lexboot.load(self.model).lexicon]))
        ours = self._tag(self.reviews, "--no-opinions", "--n-process", "1")
        theirs = command(*BASELINE, "lookup", self.reviews, output, terms)
        yield "`tag --no-opinions`, one core", ours, "ahocorasick-rs", theirs
        ours, theirs = (
            self._tag(self.reviews, "--n-process", "1"),
            command(*BASELINE, "vader", self.reviews, output),
        )
        yield "`tag`, one core", ours, "VADER", theirs

    def relearn(self) -> Iterator[Row]:
        model = lexboot.learn(self.reviews, self.seeds, n_process=-1)
        learned = (entry for entry in model.lexicon if entry.origin == "learned" and entry.frequency > 20)
        [cost] = in_turns(
            (lambda: next(learned), lambda entry: model.decide(reject={entry.label: entry.term}))
        )
        yield "`Model.decide`, which learns again", cost, "", None

    def base(self) -> Iterator[Row]:
        name, model = os.environ["BASE"], self.scratch / "based"
        jobs = {
            "learn": (["--seeds", self.seeds, "--base", name, "--output", model], ["parser", "ner"]),
            "tag": (["--output", self.scratch / "tagged.jsonl"], ["ner", "lemmatizer"]),
        }
        for job, (options, unneeded) in jobs.items():
            ours = command(
                *LEXBOOT, job, *[model] * (job == "tag"), self.reviews, *options, "--n-process", "1"
            )
            script = _RUN_BASE.format(name=name, unneeded=unneeded, reviews=str(self.reviews))
            yield (
                f"`{job}` on `{name}`, one core",
                ours,
                "Its components alone",
                command(PYTHON, "-c", script),
            )

    def workflow(self) -> Iterator[Row]:
        folder = self.scratch / "project"
        command(*LEXBOOT, "init", folder)
        variables = "--vars.reviews", self.reviews, "--vars.seeds", self.seeds
        cost = command(PYTHON, "-m", "spacy", "project", "run", "all", ".", *variables, folder=folder)
        yield "`spacy project run all`", cost, "`lexboot learn`", self.learning

    def component(self) -> Iterator[Row]:
        texts = [review.text for review in itertools.islice(read_reviews([self.reviews]), 2000)]
        nlp = spacy.load(self.model)
        tagger = nlp.get_pipe("lexicon_tagger")
        lexicon = tagger.lexicon
        ruler = span_ruler([(entry.label, entry.term) for entry in lexicon.trusted()])

        def one_by_one(host: Language) -> Trial:
            return lambda: texts, lambda texts: deque(map(host, texts), 0)

        def piped(host: Language) -> Trial:
            pipe = host.pipeline[-1][1].pipe
            return lambda: list(map(host.make_doc, texts)), partial(_drain, pipe)

        def with_known_terms(size: int) -> Language:
            words, draw = sorted(set(" ".join(texts).lower().split())), random.Random(0)
            terms = (" ".join(draw.choices(words, k=draw.randint(2, 4))) for _ in range(size))
            known = [Entry(lexicon.entries[0].label, term, 1.0, origin="known") for term in terms]
            host = spacy.load(self.model, config={"components.lexicon_tagger.opinions": False})
            host.pipeline[-1][1].set_lexicon(replace(lexicon, entries=known + lexicon.entries, vectors=None))
            return host

        ours, theirs = in_turns(one_by_one(nlp), one_by_one(ruler))
        yield f"`nlp(text)`, {len(texts):,} reviews", ours, "SpanRuler", theirs
        tagger.opinions = False
        ours, theirs = in_turns(one_by_one(nlp), one_by_one(ruler))
        yield "The same, spans only", ours, "SpanRuler", theirs
        ours, theirs = in_turns(*((lambda: texts, partial(_drain, host.pipe)) for host in (nlp, ruler)))
        yield "`nlp.pipe`, spans only", ours, "SpanRuler", theirs
        ours, theirs = in_turns(piped(nlp), piped(ruler))
        yield "The component's `pipe` on Docs, spans only", ours, "SpanRuler", theirs
        many, few = in_turns(piped(with_known_terms(500_000)), piped(with_known_terms(5000)))
        yield "The same with 500,000 known terms", many, "5,000 terms", few

    def start(self) -> Iterator[Row]:
        def python(*arguments: str) -> Cost:
            return min(command(PYTHON, *arguments) for _ in range(3))

        blank = python("-c", "import spacy; spacy.blank('en')")
        yield "`spacy.load`", python("-c", f"import spacy; spacy.load({str(self.model)!r})"), "blank", blank
        typer = python("-c", "import typer; typer.run(lambda: None)", "--help")
        yield "`lexboot --help`", python(*LEXBOOT[1:], "--help"), "bare Typer app", typer

    def commands(self) -> Iterator[Row]:
        term = spacy.load(self.model).get_pipe("lexicon_tagger").lexicon.trusted()[50].term
        for name, *arguments in (
            ("export", self.model, "--output", self.scratch / "terms.tsv"),
            ("suggest", self.reviews, "--output", self.scratch / "seeds.yml"),
            ("explain", self.model, term, self.reviews),
            ("preprocess", self.reviews, "--output", self.scratch / "corpus"),
        ):
            yield f"`lexboot {name}`", command(*LEXBOOT, name, *arguments), "", None
        for name in ("First `learn` from that corpus", "Learning again from it"):
            yield name, self._learn(self.scratch / "corpus", self.scratch / "again"), "", None
        for method in ("ahmadi", "basilisk-lexical"):
            cost = self._learn(self.reviews, self.scratch / method, "--method", method)
            yield f"`learn --method {method}`", cost, "", None

    def scale(self) -> Iterator[Row]:
        large = self.scratch / "large.jsonl"
        enlarge(self.reviews, 10, large)
        yield (
            "`learn`, ten times the corpus",
            self._learn(large, self.scratch / "large"),
            "once",
            self.learning,
        )
        yield "`analyze`, ten times the corpus", self._analyze(large), "once", self.analysis


def main(reviews: str, seeds: str, *jobs: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(reviews).absolute(), Path(seeds).absolute(), Path(scratch))
        print("| Job | Ours | Against | Its cost | Its time over ours |\n|---|---|---|---|---|")
        for job in jobs or USUAL_JOBS:
            for name, ours, peer, theirs in getattr(bench, job)():
                ratio = f"{theirs.seconds / ours.seconds:.2f}" if theirs else ""
                print(f"| {name} | {ours} | {peer} | {theirs or ''} | {ratio} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
