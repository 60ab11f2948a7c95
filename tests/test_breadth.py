"""How broad a label is taken to be, where it ends, and how far decisions reach."""

import random

import numpy as np
import pytest
from shop import SEEDS, TOOLS, learn, shop_texts, terms

import spacy_lexboot as api
from spacy_lexboot.methods.default.extent import broad_extent, measure_spread, narrow_extent
from spacy_lexboot.methods.default.graph import TermGraph
from spacy_lexboot.text.arrays import unit_length

SIZE, FAMILY, KIND = 2000, 400, 40  # five families of nodes, each of ten kinds


@pytest.fixture(params=range(3))
def graph(request):
    draw, nodes = np.random.default_rng(request.param), np.arange(SIZE)
    families, kinds, own = (draw.standard_normal((SIZE, 48))[nodes // size] for size in (FAMILY, KIND, 1))
    return TermGraph(unit_length((families + 0.6 * kinds + own).astype(np.float32)))


def test_seeds_of_one_kind_stop_at_their_kind(graph):
    seeds = measure_spread(graph, np.arange(5))
    found = narrow_extent(graph, seeds).probabilities > 0.5
    assert seeds.spread < seeds.limit
    assert found[:KIND].mean() > 0.9
    assert found[KIND:].sum() < KIND / 2


def test_seeds_of_many_kinds_reach_their_whole_family(graph):
    nodes = np.arange(0, FAMILY, KIND)
    seeds = measure_spread(graph, nodes)
    found = broad_extent(graph, nodes, 0.7).probabilities > 0.5
    assert seeds.spread > seeds.limit
    assert found[:FAMILY].mean() > 0.95
    assert found[FAMILY:].sum() < KIND / 2


def test_one_unrelated_seed_does_not_widen_a_label(graph):
    seeds = measure_spread(graph, np.array([0, 1, 2, 3, SIZE - 1]))
    assert seeds.stray == SIZE - 1
    assert seeds.spread < seeds.limit


def drinks(texts, breadth):
    return api.learn(texts, {"DRINK": {"seeds": ["coffee", "tea", "beer", "wine"], "breadth": breadth}})


def test_breadth_overrules_the_guess_and_is_saved(sample_texts, tmp_path):
    few, many, broad = (drinks(sample_texts, breadth) for breadth in (8, 150, "broad"))
    assert len(few.lexicon) < 30 and len(many.lexicon) > 100
    assert "It is broad, as you set its breadth" in broad.describe()
    assert "It is narrow, as you set" in drinks(sample_texts, "Narrow").describe()
    few.save(tmp_path / "model")
    assert api.load(tmp_path / "model").learn(sample_texts).lexicon.entries == few.lexicon.entries


@pytest.mark.parametrize("breadth", ["huge", 0, -3, 2.5, ["narrow"]])
def test_an_unknown_breadth_is_refused(sample_texts, breadth):
    with pytest.raises(api.LexbootError, match="unknown breadth"):
        drinks(sample_texts, breadth)


def test_learn_says_how_broad_each_label_is_and_shows_its_edge(model_dir):
    model = api.load(model_dir)
    lines = model.describe().split("\n")
    assert lines[1].startswith("  It is broad, as its seeds typically lie") and " It stops " in lines[1]
    scores = [model.lexicon[term].score for term in lines[2].removeprefix("  At its edge: ").split(", ")]
    assert max(scores) < model.terms("DISH")["score"].quantile(0.2)


def test_a_plain_word_is_not_reported_as_learned(sample_texts):
    model = api.learn(sample_texts, {"OPINION": ["great", "rude"]})
    assert model.lexicon["good"].origin == "plain"
    assert "plain word" in model.explain("good")
    assert "good" not in model.describe().split("\n")[0].split(": ")[-1].split(", ")


def test_adjectives_of_one_kind_stay_narrow_unless_one_is_plain_praise():
    draw, textures = random.Random(0).choice, "crispy soggy tender chewy juicy moist".split()
    manners = "rude friendly polite patient attentive kind".split()
    texts = [
        f"The crust was very {draw(textures)} inside . She seemed so {draw(manners)} to us . Great {number} ."
        for number in range(300)
    ]
    assert terms(learn(texts, {"TEXTURE": textures[:3]})[1], "TEXTURE") == set(textures)
    assert terms(learn(texts, {"OPINION": [*textures[:3], "great"]})[1], "OPINION") >= {*textures, *manners}


def test_rejecting_rare_members_keeps_the_common_ones(sample_texts, sample_seeds):
    model = api.learn(sample_texts, sample_seeds)
    learned = [entry for entry in model.lexicon.trusted("DISH") if entry.origin == "learned"]
    rare = random.Random(0).sample([entry.term for entry in learned if entry.frequency <= 3], 100)
    after = terms(model.decide(reject={"DISH": rare}).lexicon, "DISH")
    assert not after & set(rare)
    assert np.mean([entry.term in after for entry in learned if entry.frequency >= 10]) >= 0.98


def test_rejecting_a_phrase_keeps_its_head():
    texts = shop_texts(tools=[*TOOLS, "wood lathe", "wood lathe", "wood lathe"])
    _, lexicon = learn(texts, SEEDS | {"TOOL": {"seeds": TOOLS[:3], "reject": ["wood lathe"]}})
    assert terms(lexicon, "TOOL") == set(TOOLS)


def test_every_change_can_be_written(lexboot, assets, model_dir, sample_lexicon, tmp_path):
    (tmp_path / "decisions.csv").write_text(
        "label,term,decision\nASPECT,waiter,reject\nASPECT,waitress,reject\n"
    )
    lexboot(
        *("learn", assets / "reviews.jsonl", "--seeds", assets / "seeds.yml", "--output", tmp_path / "model"),
        *(
            "--previous",
            model_dir,
            "--decisions",
            tmp_path / "decisions.csv",
            "--changes",
            tmp_path / "c.tsv",
        ),
    )
    rows = [line.split("\t") for line in (tmp_path / "c.tsv").read_text("utf-8-sig").splitlines()[1:]]
    gone = terms(sample_lexicon, "ASPECT") - terms(api.load(tmp_path / "model").lexicon, "ASPECT")
    assert len(gone) > 2
    assert {term for _, term, change, *_ in rows if change in ("dropped out", "removed by you")} == gone
