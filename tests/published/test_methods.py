import csv
import random
import re
from dataclasses import replace
from itertools import permutations

import pytest
import spacy

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.lexicon.seeds import LabelSeeds, parse_seeds
from spacy_lexboot.methods.configs import load_method, method_block, method_names
from spacy_lexboot.text.corpus import Corpus
from spacy_lexboot.workers import Workers

NAMES = [name for name in method_names() if method_block(name)["@misc"] == "lexboot.PublishedMethod.v1"]
SURVEYED = ["autoslog-ts", "hearst", "lin", "pantel", "riloff-shepherd", "roark-charniak", "widdows-dorow"]


@pytest.fixture(scope="module")
def corpus(parsed_docs):
    return Corpus.from_reviews([(doc, None) for doc in parsed_docs], spacy.blank("xx"), Workers())


@pytest.fixture(scope="module")
def listing_docs(make_docs, parsed_docs, words):
    """Low-rated reviews in which each label's words are also listed together, and one with a high rating."""
    named = "{}/NNS/ROOT/0 such/JJ/amod/2 as/IN/prep/0 {}/NNS/pobj/2 and/CC/cc/3 {}/NNS/conj/3"
    sentences = [
        named.format(name, *pair)
        for label, name in (("DISH", "dishes"), ("ASPECT", "aspects"))
        for pair in permutations(words[label], 2)
    ]
    sentences += [f"{a}/JJ/ROOT/0 and/CC/cc/0 {b}/JJ/conj/0" for a, b in permutations(words["SUBJECTIVE"], 2)]
    return [*((doc, 1) for doc in [*parsed_docs, *make_docs(*sentences)]), (*make_docs("Yes/UH/ROOT/0"), 5)]


@pytest.fixture(scope="module")
def corpus_for(corpus, listing_docs):
    listing = Corpus.from_reviews(listing_docs, spacy.blank("xx"), Workers())
    return lambda name: listing if name in SURVEYED else corpus


def learned(lexicon, label):
    return [entry.term for entry in lexicon.trusted(label) if entry.origin == "learned"]


@pytest.mark.parametrize("name", NAMES)
def test_each_method_learns_each_label(name, corpus_for, seeds, words):
    lexicon = load_method(name)(corpus_for(name), parse_seeds(seeds))
    assert lexicon.trusted() == lexicon.entries
    for label, own in words.items():
        entries = lexicon.trusted(label)
        assert [entry.term for entry in entries if entry.round == 0] == seeds[label]
        assert set(own[6:9]) <= set(learned(lexicon, label)[:5])
        assert [entry.score for entry in entries] == sorted((entry.score for entry in entries), reverse=True)
        assert any(pattern.label == label and pattern.score == 1 for pattern in lexicon.patterns)


@pytest.mark.parametrize("name", NAMES)
def test_decisions_hold_in_each_method(name, corpus_for, seeds):
    corpus = corpus_for(name)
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


@pytest.mark.parametrize("name", ["ahmadi", "ahmadi-nouns", "basilisk", "context-vectors", *SURVEYED])
@pytest.mark.parametrize("content", ["Pasta\nchef\n", "label\tterm\nASPECT\tpasta\nNONE\tchef\n"])
def test_a_closed_set_binds_noun_labels_and_its_labels_are_not_read(
    name, content, corpus_for, seeds, tmp_path
):
    corpus = corpus_for(name)
    (tmp_path / "candidates.tsv").write_text(content)
    lexicon = load_method(name, {"method.candidates": str(tmp_path / "candidates.tsv")})(
        corpus, parse_seeds(seeds)
    )
    assert learned(lexicon, "DISH") == ["pasta"]
    assert "superb" in learned(lexicon, "SUBJECTIVE")


def test_nc_value_and_a_reranker_can_be_set_on_any_method(corpus_for, seeds):
    def dishes(**parts):
        settings = {f"method.nouns.{name}": part for name, part in parts.items()}
        return learned(load_method("ahmadi", settings)(corpus_for("hearst"), parse_seeds(seeds)), "DISH")

    unit = {"@misc": "lexboot.NounPhrases.v1", "strategy": {"@misc": "lexboot.NCValue.v1"}}
    assert {"curry", "pasta", "ramen"} <= set(dishes(unit=unit))
    plain, reranked = dishes(), dishes(reranker={"@misc": "lexboot.LikelihoodRatio.v1"})
    assert sorted(plain) == sorted(reranked) and reranked[-1] == "spicy ramen"


def test_verbs_are_learned_from_conjunctions(make_corpus):
    pairs = [(verb, "killed") for verb in ("abducted", "shot", "robbed")] + [("fed", "housed")]
    corpus = make_corpus(*(f"{a}/VBN/ROOT/0 and/CC/cc/0 {b}/VBN/conj/0" for a, b in pairs))
    lexicon = load_method("basilisk")(corpus, parse_seeds({"HARM": ["abducted", "shot"]}))
    assert (lexicon.labels["HARM"].unit, learned(lexicon, "HARM")) == ("verb", ["robbed"])
    with pytest.raises(LexbootError, match="HARM holds verbs"):
        load_method("context-vectors")(corpus, parse_seeds({"HARM": ["abducted", "shot"]}))


@pytest.mark.parametrize("name", ["ahmadi-dependency", *SURVEYED])
def test_the_result_is_the_same_in_any_order_and_on_any_shards_and_workers(
    name, listing_docs, seeds, monkeypatch
):
    wanted = load_method(name)(
        Corpus.from_reviews(listing_docs, spacy.blank("xx"), Workers()), parse_seeds(seeds)
    )
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 70)
    sharded = Corpus.from_reviews(listing_docs[::-1], spacy.blank("xx"), Workers())
    found = load_method(name)(replace(sharded, workers=Workers(2)), parse_seeds(seeds))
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
        (["--method", "hearst", "--set", 'method.nouns.ranker.classes={"FOOD": "meal"}'], "are DISH, ASPECT"),
        (["--method", "autoslog-ts", "--set", "method.nouns.ranker.relevant=bad"], "give low or high"),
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


def test_a_label_that_learns_nothing_says_why(corpus, seeds, caplog):
    lexicon = load_method("ahmadi")(corpus, parse_seeds(seeds | {"DISH": ["pizza", "sushi"]}))
    assert [entry.term for entry in lexicon.trusted("DISH")] == ["pizza", "sushi"]
    assert "DISH learned no terms" in caplog.text


def test_learning_nothing_at_all_fails_with_advice_that_works(assets, lexboot, refused, tmp_path):
    (tmp_path / "seeds.yml").write_text("DISH: [pizza, sushi, steak, bread]")
    arguments = ["learn", assets / "reviews.jsonl", "-s", tmp_path / "seeds.yml", "-o", tmp_path / "model"]
    message = refused(*arguments, "--method", "ahmadi")
    assert not (tmp_path / "model").exists()
    method, setting = re.search(r"--method (\w+).*setting (\S+)\.", message).groups()
    for advised in (["--method", method], ["--method", "ahmadi", "--set", setting]):
        lexboot(*arguments, *advised)
        assert learned(spacy.load(tmp_path / "model").get_pipe("lexicon_tagger").lexicon, "DISH")


def test_autoslog_ts_needs_ratings(corpus, seeds):
    with pytest.raises(LexbootError, match="no ratings that differ"):
        load_method("autoslog-ts")(corpus, parse_seeds(seeds))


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
    corpus = Corpus.from_reviews([(doc, n % 2) for n, doc in enumerate(docs)], spacy.blank("xx"), Workers())
    for name in NAMES:
        try:
            lexicon = load_method(name)(
                corpus, parse_seeds({"A": {"seeds": ["tea", "pie"], "reject": "jam"}})
            )
        except LexbootError as error:
            assert re.match("No seed of A occurs as a term|A learned no terms", str(error))
        else:
            terms = [entry.term for entry in lexicon.entries]
            assert terms[:2] == ["tea", "pie"] and "jam" not in terms and len(set(terms)) == len(terms)
