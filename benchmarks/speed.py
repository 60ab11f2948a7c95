"""Time spacy-lexboot beside its peers, and print a Markdown table.

python benchmarks/speed.py REVIEWS SEEDS [JOB ...]

The jobs are learn, tag, workflow, component, start, commands and scale. All but scale run by default.
REVIEWS is JSON Lines. Set PEER_PYTHON to a Python that has gensim and spaCy, for the jobs learn and tag.
"""

import itertools
import json
import os
import random
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import spacy
from enlarge import enlarge
from measure import Cost, Trial, command, in_turns
from peers import span_ruler
from spacy.language import Language

from spacy_lexboot.io.reviews import read_reviews
from spacy_lexboot.lexicon.lexicon import Entry
from spacy_lexboot.lexicon.seeds import read_seeds

PYTHON = sys.executable
LEXBOOT = [PYTHON, "-m", "spacy_lexboot"]
PEER = [os.environ.get("PEER_PYTHON", PYTHON), Path(__file__).with_name("peers.py")]

Row = tuple[str, Cost, str, Cost | None]  # the job, our cost, what it is set against, and that one's cost


class Bench:
    def __init__(self, reviews: Path, seeds: Path, scratch: Path) -> None:
        self.reviews, self.seeds, self.scratch = reviews, seeds, scratch
        self.model, self.terms = scratch / "model", scratch / "terms.json"
        self.learning = self._learn(reviews, self.model)

    def _learn(self, reviews: Path, output: Path, *options: str) -> Cost:
        return command(*LEXBOOT, "learn", reviews, "--seeds", self.seeds, "--output", output, *options)

    def _tag(self, reviews: Path) -> Cost:
        return command(*LEXBOOT, "tag", self.model, reviews, "--output", self.scratch / "tagged.jsonl")

    @cached_property
    def peer_learning(self) -> Cost:
        seeds = self.scratch / "seeds.json"
        seeds.write_text(json.dumps({label: given.seeds for label, given in read_seeds(self.seeds).items()}))
        return command(*PEER, "learn", self.reviews, seeds, self.terms)

    def learn(self) -> Iterator[Row]:
        yield "`lexboot learn`", self.learning, "word2vec", self.peer_learning
        corpus = self.scratch / "corpus"
        yield (
            "`lexboot preprocess`",
            command(*LEXBOOT, "preprocess", self.reviews, "--output", corpus),
            "",
            None,
        )
        yield "First `learn` from that corpus", self._learn(corpus, self.scratch / "first"), "", None
        yield "Learning again", self._learn(corpus, self.scratch / "again"), "`lexboot learn`", self.learning

    def tag(self) -> Iterator[Row]:
        _ = self.peer_learning  # writes the peer's terms
        peer = command(*PEER, "tag", self.terms, self.reviews, self.scratch / "peer.jsonl")
        yield "`lexboot tag`", self._tag(self.reviews), "SpanRuler", peer

    def workflow(self) -> Iterator[Row]:
        folder = self.scratch / "project"
        command(*LEXBOOT, "init", folder)
        variables = "--vars.reviews", self.reviews, "--vars.seeds", self.seeds
        cost = command(PYTHON, "-m", "spacy", "project", "run", "all", ".", *variables, folder=folder)
        yield "`spacy project run all`", cost, "`lexboot learn`", self.learning

    def component(self) -> Iterator[Row]:
        texts = [review.text for review in itertools.islice(read_reviews([self.reviews]), 5000)]
        nlp = spacy.load(self.model)
        tagger = nlp.get_pipe("lexicon_tagger")
        lexicon = tagger.lexicon
        ruler = span_ruler([(entry.label, entry.term) for entry in lexicon.trusted()])

        def one_by_one(host: Language) -> Trial:
            return lambda: texts, lambda texts: deque(map(host, texts), 0)

        def piped(host: Language) -> Trial:
            pipe = host.pipeline[-1][1].pipe
            return lambda: list(map(host.make_doc, texts)), lambda docs: deque(pipe(docs), 0)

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
        ours, theirs = in_turns(piped(nlp), piped(ruler))
        yield f"`pipe` on {len(texts):,} Docs, spans only", ours, "SpanRuler", theirs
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
            ("summarize", self.model, self.reviews),
            ("report", self.model, self.reviews, "--output", self.scratch / "report.html"),
        ):
            yield f"`lexboot {name}`", command(*LEXBOOT, name, *arguments), "", None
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
        yield "`tag`, ten times the corpus", self._tag(large), "once", self._tag(self.reviews)


def main(reviews: str, seeds: str, *jobs: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(reviews).absolute(), Path(seeds).absolute(), Path(scratch))
        print("| Job | Ours | Against | Its cost | Its time over ours |\n|---|---|---|---|---|")
        for job in jobs or ("learn", "tag", "workflow", "component", "start", "commands"):
            for name, ours, peer, theirs in getattr(bench, job)():
                ratio = f"{theirs.seconds / ours.seconds:.2f}" if theirs else ""
                print(f"| {name} | {ours} | {peer} | {theirs or ''} | {ratio} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
