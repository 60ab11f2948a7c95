import csv
import random
from dataclasses import replace

import pytest
import spacy

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.lexicon.seeds import LabelSeeds, parse_seeds
from spacy_lexboot.methods.configs import load_method, method_block, method_names
from spacy_lexboot.text.corpus import Corpus
from spacy_lexboot.workers import Workers

NAMES = [name for name in method_names() if method_block(name)["@misc"] == "lexboot.PublishedMethod.v1"]


@pytest.fixture(scope="module")
def corpus(parsed_docs):
    return Corpus.from_reviews([(doc, None) for doc in parsed_docs], spacy.blank("xx"), Workers())


def learned(lexicon, label):
    return [entry.term for entry in lexicon.trusted(label) if entry.origin == "learned"]


@pytest.mark.parametrize("name", NAMES)
def test_each_method_learns_each_label(name, corpus, seeds, words):
    lexicon = load_method(name)(corpus, parse_seeds(seeds))
    assert lexicon.trusted() == lexicon.entries
    for label, own in words.items():
        entries = lexicon.trusted(label)
        assert [entry.term for entry in entries if entry.round == 0] == seeds[label]
        assert set(own[6:9]) <= set(learned(lexicon, label)[:5])
        assert [entry.score for entry in entries] == sorted((entry.score for entry in entries), reverse=True)
        assert any(pattern.label == label and pattern.score == 1 for pattern in lexicon.patterns)


@pytest.mark.parametrize("name", NAMES)
def test_decisions_hold_in_each_method(name, corpus, seeds):
    # One rejection leaves enough members for the strictest method's patterns.
    dish = LabelSeeds((*seeds["DISH"], "Okra"), reject=("Ramen",), accepted=("Waffles", "curry"))
    lexicon = load_method(name)(corpus, parse_seeds(seeds | {"DISH": dish}))
    origins = {entry.term: entry.origin for entry in lexicon.trusted("DISH")}
    assert "ramen" not in origins and origins["pasta"] == "learned"
    assert [origins[term] for term in ("okra", "waffles", "curry")] == ["seed", "accepted", "accepted"]
    assert len(origins) == len(lexicon.trusted("DISH"))

    every = tuple(pattern.text for pattern in lexicon.patterns if pattern.label == "DISH")
    lexicon = load_method(name)(corpus, parse_seeds(seeds | {"DISH": replace(dish, rejected_patterns=every)}))
    assert learned(lexicon, "DISH") == []
    assert {pattern.label for pattern in lexicon.patterns} == {"ASPECT", "SUBJECTIVE"}


def test_opinion_words_are_learned_first_or_listed(corpus, seeds, tmp_path):
    def phrases(**settings):
        lexicon = replace(load_method("ahmadi"), **settings)(corpus, parse_seeds(seeds))
        return {term for term in learned(lexicon, "DISH") if " " in term}

    assert phrases() == {"spicy ramen"}
    (tmp_path / "opinions.txt").write_text("Spicy\n")
    assert phrases(opinion_words=str(tmp_path / "opinions.txt")) == {"tasty ramen"}


@pytest.mark.parametrize("name", ["ahmadi", "ahmadi-nouns", "basilisk", "context-vectors"])
@pytest.mark.parametrize("content", ["Pasta\nchef\n", "label\tterm\nASPECT\tpasta\nNONE\tchef\n"])
def test_a_closed_set_binds_noun_labels_and_its_labels_are_not_read(name, content, corpus, seeds, tmp_path):
    (tmp_path / "candidates.tsv").write_text(content)
    lexicon = load_method(name, {"method.candidates": str(tmp_path / "candidates.tsv")})(
        corpus, parse_seeds(seeds)
    )
    assert learned(lexicon, "DISH") == ["pasta"]
    assert "superb" in learned(lexicon, "SUBJECTIVE")


def test_verbs_are_learned_from_conjunctions(make_corpus):
    pairs = [(verb, "killed") for verb in ("abducted", "shot", "robbed")] + [("fed", "housed")]
    corpus = make_corpus(*(f"{a}/VBN/ROOT/0 and/CC/cc/0 {b}/VBN/conj/0" for a, b in pairs))
    lexicon = load_method("basilisk")(corpus, parse_seeds({"HARM": ["abducted", "shot"]}))
    assert (lexicon.labels["HARM"].unit, learned(lexicon, "HARM")) == ("verb", ["robbed"])
    with pytest.raises(LexbootError, match="HARM holds verbs"):
        load_method("context-vectors")(corpus, parse_seeds({"HARM": ["abducted", "shot"]}))


def test_the_result_is_the_same_on_any_shards_and_workers(corpus, parsed_docs, seeds, monkeypatch):
    wanted = load_method("ahmadi-dependency")(corpus, parse_seeds(seeds))
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 9)
    sharded = Corpus.from_reviews([(doc, None) for doc in parsed_docs], spacy.blank("xx"), Workers())
    found = load_method("ahmadi-dependency")(replace(sharded, workers=Workers(2)), parse_seeds(seeds))
    assert (found.entries, found.patterns) == (wanted.entries, wanted.patterns)


@pytest.mark.parametrize(("name", "reviews"), [("ahmadi", "reviews.txt"), ("basilisk", "parsed.spacy")])
def test_the_pipeline_tags_and_exports_in_the_order_admitted(name, reviews, files, lexboot, tmp_path):
    model = tmp_path / "model"
    lexboot("learn", files / reviews, "-s", files / "seeds.yml", "-o", model, "--method", name)
    nlp = spacy.load(model)
    doc = nlp("Our barista said the curry was superb.")
    assert [(span.text, span.label_) for span in doc.spans["lexicon"]] == [
        ("barista", "ASPECT"),
        ("curry", "DISH"),
        ("superb", "SUBJECTIVE"),
    ]
    exported = lexboot("export", model, "--format", "tsv", "--output", "-").stdout.splitlines()
    entries = nlp.get_pipe("lexicon_tagger").lexicon.entries
    assert [row["term"] for row in csv.DictReader(exported, delimiter="\t")] == [e.term for e in entries]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "basilisk"], "--base en_core_web_sm"),
        (["--method", "ahmadi", "--candidates", "missing.txt"], "missing.txt does not exist"),
        (["--method", "ahmadi", "--set", "method.nouns.ranker.rounds=0"], "rounds is 0"),
        (["--method", "ahmadi", "--set", "method.nouns.context.min_length=8"], "No window"),
        (["--method", "ahmadi", "--set", "method.nouns.ranker.pool.sise=3"], "sise"),
    ],
)
def test_refusals(arguments, message, files, refused, tmp_path):
    assert message in refused(
        "learn", files / "reviews.txt", "-s", files / "seeds.yml", "-o", tmp_path, *arguments
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [(["okra"], "No seed of X occurs in the reviews"), ({"seeds": ["ate"], "unit": "noun"}, "as a term")],
)
def test_a_label_needs_a_seed_that_occurs(corpus, given, message):
    with pytest.raises(LexbootError, match=message):
        load_method("ahmadi")(corpus, parse_seeds({"X": given}))


def test_a_label_that_learns_nothing_says_why(corpus, caplog):
    lexicon = load_method("ahmadi")(corpus, parse_seeds({"DISH": ["pizza", "sushi"]}))
    assert [entry.term for entry in lexicon.entries] == ["pizza", "sushi"]
    assert "lower min_members" in caplog.text


def test_basilisk_with_a_real_parser(base_name, words, seeds):
    nlp = spacy.load(base_name)
    bootstrapper = nlp.add_pipe("lexicon_bootstrapper", config={"method": "basilisk"})
    nlp.add_pipe("lexicon_tagger")
    texts = [f"We  ordered the well-made {dish}.\n\nIt was late." for dish in words["DISH"]]
    texts += [f"We were greeted by the {person}." for person in words["ASPECT"]]
    lexicon = bootstrapper.fit(texts, {label: seeds[label] for label in ("DISH", "ASPECT")})
    assert {pattern.text for pattern in lexicon.patterns} == {"ordered <dobj>", "was greeted by <np>"}
    doc = nlp("The hostess brought pasta.")
    assert [span.label_ for span in doc.spans["lexicon"]] == ["ASPECT", "DISH"]


@pytest.mark.parametrize("seed", range(4))
def test_any_parse_gives_a_sound_lexicon_or_a_clear_error(seed, make_docs, monkeypatch):
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 2)
    rng = random.Random(seed)
    tokens = "tea/NN pie/NN jam/NN ham/NN hot/JJ dry/JJ is/VBZ ate/VBD to/TO and/CC -/HYPH ./.".split()
    relations = "nsubj dobj pobj prep conj cc attr acomp aux xcomp amod punct".split()

    def sentence():
        chosen = rng.choices(tokens, k=rng.randint(1, 9))
        links = ["ROOT/0", *(f"{rng.choice(relations)}/{rng.randrange(n)}" for n in range(1, len(chosen)))]
        return " ".join(map("/".join, zip(chosen, links, strict=True)))

    # The first shard has no text, and so no parse.
    docs = ["", " ", *make_docs("tea/NN/ROOT/0", *(sentence() for _ in range(seed * 5)))]
    corpus = Corpus.from_reviews([(doc, None) for doc in docs], spacy.blank("xx"), Workers())
    for name in NAMES:
        try:
            lexicon = load_method(name)(
                corpus, parse_seeds({"A": {"seeds": ["tea", "pie"], "reject": "jam"}})
            )
        except LexbootError as error:
            assert "No seed of A occurs as a term" in str(error)
        else:
            terms = [entry.term for entry in lexicon.entries]
            assert terms[:2] == ["tea", "pie"] and "jam" not in terms and len(set(terms)) == len(terms)
