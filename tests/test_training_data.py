"""The DocBins that `tag` writes for `spacy train`."""

import io
import random

import pytest
import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Corpus

import spacy_lexboot as lexboot
from spacy_lexboot.lexicon.seeds import as_seeds
from spacy_lexboot.tagging.docbin_writer import DocBinWriter


@pytest.fixture(scope="module")
def model(model_dir):
    return lexboot.load(model_dir)


def docs_of(path):
    return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))


def places(spans):
    return [(span.start_char, span.end_char, span.label_) for span in spans]


def test_the_docs_have_the_recipes_tokens_and_the_taggers_spans(model, sample_texts, tmp_path):
    texts = [
        "Mr. Lee's pizza&nbsp;was <b>great</b>!The  end :)",
        "Cannot fault the pizza!The end.",
        *sample_texts[:60],
    ]
    model.tag(texts, output=tmp_path / "train.spacy")
    examples = list(Corpus(tmp_path / "train.spacy")(spacy.blank("en")))
    for example, tagged in zip(examples, model.nlp.pipe(texts), strict=True):
        doc = example.reference
        assert [token.text for token in doc] == [token.text for token in example.predicted]
        aligned = [place for place in places(tagged.spans["lexicon"]) if doc.char_span(*place)]
        assert places(doc.ents) == places(doc.spans["sc"]) == aligned
    assert examples[1].get_aligned_ner()[-3:] == [None, "O", "O"]  # "pizza!The" is one token


def test_doubtful_spans_are_missing_and_not_outside(tmp_path):
    scores = {"pizza": 0.9, "crust": 0.3, "table": 0.01}
    entries = [lexboot.Entry("DISH", term, score, 5) for term, score in scores.items()]
    nlp = spacy.blank("en")
    nlp.add_pipe("lexicon_tagger").set_lexicon(
        lexboot.Lexicon(as_seeds({"DISH": ["pizza"]}), entries, threshold=0.5)
    )
    lexboot.Model(nlp).tag(["The pizza, the crust, the table."], output=tmp_path / "train.spacy")
    [example] = Corpus(tmp_path / "train.spacy")(spacy.blank("en"))
    assert example.get_aligned_ner() == ["O", "U-DISH", "O", "O", None, "O", "O", "O", "O"]


@pytest.mark.parametrize("component", ["ner", "spancat"])
def test_spacy_trains_on_the_split(model, sample_texts, tmp_path, component):
    paths = {"paths.train": str(tmp_path / "train.spacy"), "paths.dev": str(tmp_path / "dev.spacy")}
    texts = ["", *(text[:80] for text in sample_texts[:40])] * 2
    model.tag(texts, output=paths["paths.train"], dev=paths["paths.dev"])
    trained, held_out = ([doc.text for doc in docs_of(path)] for path in paths.values())
    assert sorted(trained + held_out) == sorted(texts)
    assert 0 < len(held_out) < len(trained) and set(trained).isdisjoint(held_out)
    init_config(lang="en", pipeline=[component], silent=True).to_disk(tmp_path / "config.cfg")
    train(tmp_path / "config.cfg", tmp_path / "trained", overrides={**paths, "training.max_steps": 2})
    assert set(spacy.load(tmp_path / "trained/model-last").get_pipe(component).labels) == set(model.labels)


@pytest.mark.parametrize(
    ("output", "dev", "said"),
    [
        ("a.jsonl", "b.spacy", "training data"),
        ("a.spacy", "b.csv", "training data"),
        ("a.spacy", "a.spacy", "itself"),
        ("a.spacy", "b.spacy", "too few"),
    ],
)
def test_a_dev_set_that_cannot_be_made_is_refused(refused, model_dir, tmp_path, output, dev, said):
    given = ["-o", tmp_path / output, "--dev", tmp_path / dev]
    assert said in refused("tag", model_dir, "-", *given, stdin='{"text": "We had pizza."}\n')
    assert list(tmp_path.iterdir()) == []


def test_a_review_that_would_stall_training_is_left_out(model, tmp_path, caplog):
    model.tag(["Good pizza.", "Pizza" + "!" * 100_000], output=tmp_path / "train.spacy")
    assert [doc.text for doc in docs_of(tmp_path / "train.spacy")] == ["Good pizza."]
    assert "Review 2 is left out" in caplog.text


@pytest.mark.parametrize("seed", range(3))
def test_joined_docbins_equal_the_merged_one(sample_nlp, sample_texts, seed):
    choose, attrs = random.Random(seed), ["ORTH", "ENT_IOB"]
    whole, file = DocBin(attrs), io.BytesIO()
    with DocBinWriter(attrs) as writer:
        for _ in range(3 * seed):
            part = DocBin(attrs, docs=sample_nlp.pipe(choose.sample(sample_texts, choose.randrange(4))))
            writer.add(part.to_bytes())
            whole.merge(part)
        writer.write(file)
    assert DocBin().from_bytes(file.getvalue()).to_bytes() == whole.to_bytes()
