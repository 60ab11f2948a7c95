"""spaCy's own commands, and what only a new process can show."""

import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_lexboot.pipeline.functions import make_gold_reader

pytestmark = pytest.mark.slow


def python(*arguments, cwd=None):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def entries(folder):
    return spacy.load(folder).get_pipe("lexicon_tagger").lexicon.entries


@pytest.mark.parametrize("gold", [[], ["--paths.gold", "assets/gold.jsonl"]])
def test_train_learns_from_the_whole_corpus(gold, root, tmp_path, sample_lexicon):
    python("-m", "spacy", "train", "configs/config.cfg", "--output", tmp_path, *gold, cwd=root)
    assert entries(tmp_path / "model-best") == sample_lexicon.entries
    performance = srsly.read_json(tmp_path / "model-best/meta.json")["performance"]
    assert bool(performance.get("spans_lexicon_f")) == bool(gold)


def test_assemble_from_a_preprocessed_corpus(root, assets, tmp_path, lexboot, sample_lexicon):
    lexboot("preprocess", assets / "reviews.jsonl", "--output", tmp_path / "corpus")
    reviews = ["--paths.reviews", tmp_path / "corpus"]
    python("-m", "spacy", "assemble", "configs/config.cfg", tmp_path / "model", *reviews, cwd=root)
    assert entries(tmp_path / "model") == sample_lexicon.entries


def test_assemble_runs_sourced_components_for_a_method_that_needs_them(base_name, root, assets, tmp_path):
    lines = (assets / "reviews.jsonl").read_bytes().splitlines(keepends=True)
    (tmp_path / "few.jsonl").write_bytes(b"".join(lines[:60]))
    settings = [
        "--paths.reviews",
        tmp_path / "few.jsonl",
        "--components.lexicon_bootstrapper.method",
        "basilisk",
    ]
    python("-m", "spacy", "assemble", "configs/with-base.cfg", tmp_path / "model", *settings, cwd=root)
    nlp = spacy.load(tmp_path / "model")
    doc = nlp("We had pizza in Chicago.")
    assert nlp.get_pipe("lexicon_tagger").lexicon.needs_tags
    assert "pizza" in [span.text for span in doc.spans["lexicon"]]
    assert [ent.text for ent in doc.ents] == ["Chicago"]


def test_debug_config(root):
    assert "Config is valid" in python("-m", "spacy", "debug", "config", "configs/config.cfg", cwd=root)


def test_evaluate_agrees_with_our_own(model_dir, sample_nlp, assets, tmp_path, lexboot):
    examples = make_gold_reader(str(assets / "gold.jsonl"))(sample_nlp)
    DocBin(docs=[example.reference for example in examples]).to_disk(tmp_path / "gold.spacy")
    python(
        "-m", "spacy", "evaluate", model_dir, tmp_path / "gold.spacy", "--output", tmp_path / "theirs.json"
    )
    lexboot("evaluate", model_dir, "--spans", assets / "gold.jsonl", "--output", tmp_path / "ours.json")
    ours = srsly.read_json(tmp_path / "ours.json")["spans"]["(all)"]["F1"]
    assert srsly.read_json(tmp_path / "theirs.json")["spans_lexicon_f"] == pytest.approx(ours)
    assert ours > 0


def test_apply(model_dir, sample_nlp, assets, tmp_path):
    python("-m", "spacy", "apply", model_dir, assets / "new_reviews.jsonl", tmp_path / "tagged.spacy")
    docs = list(DocBin().from_disk(tmp_path / "tagged.spacy").get_docs(spacy.blank("en").vocab))
    expected = sample_nlp.pipe(row["text"] for row in srsly.read_jsonl(assets / "new_reviews.jsonl"))
    found, wanted = (
        [(s.text, s.label_, s.id_) for d in side for s in d.spans["lexicon"]] for side in (docs, expected)
    )
    assert found == wanted != []


SEVERAL_PROCESSES = """
import multiprocessing, sys
import spacy, srsly
from spacy_lexboot.io.reviews import Review
from spacy_lexboot.pipeline.hosts import row_tagger
from spacy_lexboot.tagging.rows import tag_reviews
from spacy_lexboot.workers import Workers

def marked(doc):
    group = doc.spans["lexicon"]
    return [(s.text, s.label_, s.id_) for s in group], *map(list, map(group.attrs.get, ["scores", "sources"]))

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.load(sys.argv[2])
    texts = [row["text"] for row in srsly.read_jsonl(sys.argv[3])]
    several = list(map(marked, nlp.pipe(texts, n_process=2, batch_size=10)))
    assert several == list(map(marked, nlp.pipe(texts))) and several[0][0]
    reviews = [Review(text[:80], None, {}) for text in texts] * (1500 // len(texts))
    tagger = row_tagger(nlp)
    assert list(tag_reviews(reviews, tagger, Workers(2))) == list(tag_reviews(reviews, tagger, Workers(1)))
"""


@pytest.mark.parametrize("start", ["spawn"] if sys.platform == "win32" else ["spawn", "fork"])
def test_several_processes(start, model_dir, assets, tmp_path):
    (tmp_path / "script.py").write_text(SEVERAL_PROCESSES)
    python(tmp_path / "script.py", start, model_dir, assets / "new_reviews.jsonl")


def test_a_model_opens_with_no_import_and_without_the_learning_libraries(model_dir):
    script = (
        "import spacy, sys; doc = spacy.load(sys.argv[1])('We had pizza.');"
        "print(doc.spans['lexicon'], {'scipy', 'sklearn', 'distributed'} & set(sys.modules))"
    )
    assert python("-c", script, model_dir).strip() == "[pizza] set()"


def test_help_imports_neither_spacy_nor_numpy():
    script = (
        "import atexit, sys; from spacy_lexboot.cli import main;"
        "atexit.register(lambda: print({'spacy', 'numpy'} & set(sys.modules))); main()"
    )
    output = python("-c", script, "--help")
    assert "learn" in output and output.endswith("set()\n")


OWN_METHOD = """
import spacy
from spacy_lexboot import Entry, Lexicon

@spacy.registry.misc("tests.Own.v1")
def make(word: str = "soup"):
    return lambda corpus, seeds: Lexicon(seeds, [Entry("DISH", word, 1.0, 1, 1)])
"""


def test_a_model_of_a_users_own_method_opens_without_their_code(assets, tmp_path, lexboot):
    (tmp_path / "own.py").write_text(OWN_METHOD)
    (tmp_path / "own.cfg").write_text('[method]\n@misc = "tests.Own.v1"\n')
    own = ["--code", tmp_path / "own.py", "--config", tmp_path / "own.cfg", "--set", "method.word=$5 stew"]
    lexboot("learn", assets / "reviews.jsonl", "-s", assets / "seeds.yml", "-o", tmp_path / "model", *own)
    script = (
        "import spacy, sys; doc = spacy.load(sys.argv[1])('soup or $5 stew'); print(doc.spans['lexicon'])"
    )
    assert python("-c", script, tmp_path / "model").strip() == "[$5 stew]"
