"""Learning from Python, and choosing a method."""

import pytest
import spacy

import spacy_lexboot
from spacy_lexboot import LexbootError, Lexicon, load_method
from spacy_lexboot.methods.configs import method_block, method_names
from spacy_lexboot.pipeline.hosts import load_base, pipes_for

SEEDS = {"DISH": ["pizza", "tacos"], "SUBJECTIVE": ["great", "rude"]}


def bootstrapper_in(nlp, **config):
    bootstrapper = nlp.add_pipe("lexicon_bootstrapper", config=config)
    nlp.add_pipe("lexicon_tagger")
    return bootstrapper


class Watcher:
    """A method that keeps the corpus that it is given."""

    def __init__(self, needs=()):
        self.needs = needs

    def __call__(self, corpus, seeds):
        self.columns, self.shards = corpus.columns, corpus.shards
        return Lexicon(seeds, [])


def watch(nlp, texts, needs=(), **options):
    bootstrapper = bootstrapper_in(nlp)
    bootstrapper.method = Watcher(needs)
    bootstrapper.fit(texts, SEEDS, **options)
    return bootstrapper.method


def test_fit_hands_the_lexicon_to_the_taggers(sample_texts):
    nlp = spacy.blank("en")
    bootstrapper = bootstrapper_in(nlp)
    second = nlp.add_pipe("lexicon_tagger", "second", config={"spans_key": "second"})
    lexicon = bootstrapper.fit(iter(sample_texts), seeds=SEEDS)
    assert second.lexicon is lexicon
    assert any(entry.origin == "learned" for entry in lexicon.trusted("DISH"))
    doc = nlp("The pizza was great.")
    spans = doc.spans["lexicon"]
    assert [(span.text, span.label_) for span in spans] == [("pizza", "DISH"), ("great", "SUBJECTIVE")]


def test_texts_docs_and_the_command_learn_the_same(sample_reviews, sample_texts, sample_lexicon, assets):
    nlp = load_base(None)
    bootstrapper = bootstrapper_in(nlp)
    ratings = [review.rating for review in sample_reviews]
    for given in (sample_texts, list(map(nlp.make_doc, sample_texts))):
        assert (
            bootstrapper.fit(given, assets / "seeds.yml", ratings=ratings).entries == sample_lexicon.entries
        )


def test_seeds_with_special_characters_survive_saving(sample_texts, tmp_path):
    odd = ["$5 menu", "soup (large)", "soup+salad", "a\\b burger", "${deal}"]
    nlp = load_base(None)
    reviews = [f"We ordered the {seed} and loved it." for seed in odd]
    bootstrapper_in(nlp).fit(sample_texts + reviews, {**SEEDS, "DISH": [*SEEDS["DISH"], *odd]})
    nlp.to_disk(tmp_path)
    for seed, doc in zip(odd, spacy.load(tmp_path).pipe(reviews), strict=True):
        assert (seed, "DISH") in [(span.text, span.label_) for span in doc.spans["lexicon"]]


def test_empty_cells_and_ratings_keep_their_places():
    method = watch(spacy.blank("en"), ["a b", None, float("nan"), "c"], ratings=[5, 1, None, "2"])
    assert method.shards[0].lengths.tolist() == [2, 0, 0, 1]
    assert method.shards[0].ratings[[0, 1, 3]].tolist() == [5, 1, 2]


@pytest.mark.parametrize(
    ("texts", "ratings", "message"),
    [
        ("one text", None, "a list of texts"),
        ([], None, "corpus is empty"),
        (["a", {"text": "b"}], None, r"texts\[1\] is a dict"),
        (["a", "b"], [1], "one rating for each text"),
        (["a"], [1, 2], "one rating for each text"),
        (["a"], ["good"], r"ratings\[0\]"),
        (["a" * 1_000_001], None, "limit"),
    ],
)
def test_bad_texts_and_ratings(texts, ratings, message):
    with pytest.raises(LexbootError, match=message):
        watch(spacy.blank("en"), texts, ratings=ratings)


def test_initialize_never_learns_from_its_examples(model_dir):
    nlp = spacy.blank("en")
    bootstrapper_in(nlp)
    with pytest.raises(LexbootError, match=r"initialize\.components\.lexicon_bootstrapper"):
        nlp.initialize()
    learned = spacy.load(model_dir)
    lexicon = learned.get_pipe("lexicon_tagger").lexicon
    learned.initialize()
    assert learned.get_pipe("lexicon_tagger").lexicon is lexicon


def test_a_host_runs_only_what_the_method_needs_and_stays_intact(base_name):
    nlp = spacy.load(base_name)
    assert pipes_for(nlp, []) == []
    assert pipes_for(nlp, ["POS"]) == ["tok2vec", "tagger", "attribute_ruler"]
    assert pipes_for(nlp, ["DEP", "LEMMA"]) == [
        "tok2vec",
        "tagger",
        "parser",
        "attribute_ruler",
        "lemmatizer",
    ]
    weights = nlp.get_pipe("tagger").to_bytes(exclude=["vocab"])
    columns = watch(nlp, ["The pizza was great."], needs={"POS"}).columns
    assert "POS" in columns and "DEP" not in columns
    assert nlp.get_pipe("tagger").to_bytes(exclude=["vocab"]) == weights
    assert nlp.disabled == ["senter"]


@pytest.mark.parametrize(("lang", "tagged"), [("en", False), ("de", True)])
def test_only_other_languages_run_the_host_unasked(lang, tagged):
    nlp = spacy.blank(lang)
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "pizza"}]], {"POS": "NOUN"})
    assert ("POS" in watch(nlp, ["Pizza"]).columns) == tagged


@pytest.mark.parametrize("name", method_names())
def test_every_named_method_resolves(name):
    assert callable(load_method(name))


def test_a_training_config_gives_its_method(root):
    assert load_method(root / "configs/config.cfg") == load_method("default")


def test_overrides_reach_nested_settings_and_keep_dollars():
    block = method_block("basilisk", {"method.nouns.ranker.rounds": 3, "method.candidates": "$5 ${x}.txt"})
    assert (block["nouns"]["ranker"]["rounds"], block["candidates"]) == (3, "$5 ${x}.txt")


@pytest.mark.parametrize(
    ("config", "overrides", "message"),
    [
        ("not a config", {}, "not a valid config"),
        ("[paths]\na = 1", {}, r"no \[method\] block"),
        ('[method]\n@misc = "nobody.v1"', {}, "`code="),
        ('[method]\n@misc = "lexboot.Default.v1"', {"method.nonsense": 1}, "nonsense.*The settings are"),
        ('[method]\n@misc = "lexboot.Default.v1"', {"method.a.b": 1}, "no block 'a'"),
    ],
)
def test_bad_configs(config, overrides, message, tmp_path):
    (tmp_path / "my.cfg").write_text(config)
    with pytest.raises(LexbootError, match=message):
        load_method(tmp_path / "my.cfg", overrides)


def test_public_names():
    assert [getattr(spacy_lexboot, name).__name__ for name in spacy_lexboot.__all__] == spacy_lexboot.__all__
