import json
import pickle
import re
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_lexboot import limits
from spacy_lexboot.errors import LexbootError
from spacy_lexboot.lexicon.seeds import LabelSeeds, parse_seeds, read_seeds

CLEAN = "DISH:\n  - crème brûlée\n  - pizza\nMOOD:\n  positive: [great]\n  negative: [rude]\n"
EXPECTED = {
    "DISH": LabelSeeds(("crème brûlée", "pizza")),
    "MOOD": LabelSeeds(("great", "rude"), positive=("great",), negative=("rude",)),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "seeds.yml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_seeds(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("  ", "\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("pizza", "\u201cpizza\u201d"),
        CLEAN.replace("positive", "Positive"),
        CLEAN.replace("pizza", "pizza\n  -\n  - PIZZA"),
        CLEAN + "  reject:\n  unit: null\n",
        f"```yaml\n{CLEAN}```\n",
        json.dumps(yaml.safe_load(CLEAN), indent="\t"),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, content):
    assert read(content) == EXPECTED


def test_every_scalar_is_a_word(read):
    seeds = read("NO: [no, on, 7 up, 1664, 007, 1.50, null, 2024-01-01, $5 menu, c++, 'a\\b (c)']")
    words = ("no", "on", "7 up", "1664", "007", "1.50", "null", "2024-01-01", "$5 menu", "c++", "a\\b (c)")
    assert seeds == {"NO": LabelSeeds(words)}


def test_a_lone_string_is_one_seed(read):
    expected = {"A": LabelSeeds(("pad thai",)), "B": LabelSeeds(("tea",), reject=("tap water",))}
    assert read("A: pad thai\nB: {seeds: tea, reject: tap water}") == expected
    assert parse_seeds({"A": "pad thai", "B": {"seeds": "tea", "reject": "tap water"}}) == expected


def test_seeds_keep_file_order_without_repeats(read):
    label = read("A:\n  negative: [rude]\n  seeds: [odd, Great]\n  positive: [great, fine]")["A"]
    assert label.seeds == ("rude", "odd", "Great", "fine")
    assert label.positive == ("Great", "fine")


def test_a_list_that_yaml_wrapped_is_whole(read):
    words = [f"long dish name {number}" for number in range(30)]
    assert read(yaml.dump({"A": words}, default_flow_style=None))["A"].seeds == tuple(words)


def test_an_emoji_in_json_is_one_character(read):
    assert read(json.dumps({"A": ["🍕"]}))["A"].seeds == ("🍕",)


@pytest.mark.parametrize(
    ("given_unit", "unit"),
    [("noun phrase", "noun"), ("Noun_Phrases", "noun"), ("NP", "noun"), ("adjectives", "adjective")],
)
def test_unit_spellings(given_unit, unit):
    assert parse_seeds({"A": {"seeds": ["x"], "unit": given_unit}})["A"].unit == unit


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no labels found"),
        ("- pizza\n- sushi", "no labels found"),
        ("A: [x]\nB: [y, z\nC: [w]", "line 2: not valid YAML"),
        ("A:\n  seeds: [x]\n\treject: [y]", r"line 3: not valid YAML .*\\t"),
        ("A: [x]\nB: [y]\nA: [z]", r"line 3: 'A' is given twice \(first on line 1\)"),
        ("A:\n  seeds: [x]\n  seeds: [y]", "line 3: 'seeds' is given twice"),
        ("A:\n  seeds: [x]\n  rejects: [y]", "line 3: unknown key 'rejects' under A. Did you mean 'reject'"),
        (
            "A:\n  seeds: [x]\n  accepted: [y]",
            "line 3: unknown key .* seeds, positive, negative, reject, unit",
        ),
        ("A: [x]\nreject: [y]", "line 2: 'reject' is a setting"),
        ("A:\n  seeds: [x]\n  unit: adverb", "line 3: unknown unit 'adverb'. The units are noun, adj"),
        ("A: [x]\nB:", "line 2: the label B has no seeds"),
        ("A: {reject: [x]}", "line 1: the label A has no seeds"),
        ("A: [Café]\nB:\n - tea\n - cafe", r"line 4: the seed 'cafe' is under both A \(.*line 1\) and B"),
        ("A:\n  seeds: [mac & cheese]\n  reject: [Mac and Cheese]", "line 3: .* both a seed and rejected"),
        ("A:\n  positive: [so-so]\n  negative: [so so]", "line 3: .* both positive and negative"),
        ("A:\n  - x\n  - note: y", "line 3: expected a word or phrase"),
        ("A: &a [x, *a]", "line 1"),
        ("? [a]\n: x", "line 1"),
        ("A:\n  pizza\n  sushi", "line 2: this seed runs on"),
        ("A:\n  -pizza\n  -sushi", "line 2: this seed runs on"),
        ("A:\n  - pizza\n    - sushi", "line 2: this seed runs on"),
        ("A: |\n  pizza\n  sushi\n", "line 1: this seed runs on"),
        pytest.param("A: " + "[" * 5000, "not a seeds file", id="deep"),
        pytest.param(bytes(range(256)), "not a text file", id="binary"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(LexbootError, match=f"seeds.yml.*{message}"):
        read(content)


def test_the_manual_has_a_sound_example_and_the_real_limits(read, root):
    page = (root / "docs" / "input.md").read_text(encoding="utf-8")
    seeds = read(page.split("```yaml")[1].split("```")[0])
    assert seeds["AMENITY"] == LabelSeeds(
        ("pool", "gym", "wifi"), reject=("hotel",), unit="noun", breadth="broad"
    )
    stated = [int(number.replace(",", "")) for number in re.findall(r"\| (\d[\d,]*) ", page)]
    assert stated == [value for name, value in vars(limits).items() if name.startswith("MAX_")]


def test_a_missing_file(tmp_path):
    with pytest.raises(LexbootError, match=r"absent\.yml does not exist"):
        read_seeds(tmp_path / "absent.yml")


def test_limits(read):
    labels = [f"L{number}: w{number}\n" for number in range(limits.MAX_LABELS + 1)]
    assert len(read("".join(labels[:-1]))) == limits.MAX_LABELS
    with pytest.raises(LexbootError, match="line 101: there are 101 labels, over the limit of 100"):
        read("".join(labels))
    with pytest.raises(LexbootError, match="line 2: a term has 201 characters"):
        read("A: x\nB: " + "y" * 201)
    with pytest.raises(LexbootError, match="10,001 seeds, over the limit of 10,000"):
        parse_seeds({"A": range(limits.MAX_SEEDS_PER_LABEL + 1)})
    with pytest.raises(LexbootError, match="over the limit of 1,000,000 characters"):
        read("# padding\n" * 100_001)


def test_python_callers():
    assert parse_seeds({"A": {"b", "a"}, "B": (word for word in [1664])}) == {
        "A": LabelSeeds(("a", "b")),
        "B": LabelSeeds(("1664",)),
    }
    with pytest.raises(LexbootError, match="found a bool"):
        parse_seeds({"A": [False]})


def test_decisions_survive_parsing_and_pickling():
    label = replace(
        EXPECTED["MOOD"], accepted=("ok",), rejected_patterns=("a _",), polarities={"ok": "neutral"}
    )
    assert pickle.loads(pickle.dumps(parse_seeds({"MOOD": label}))) == {"MOOD": label}


WORDS = st.lists(st.text(max_size=6), max_size=3)
LABEL = WORDS | st.dictionaries(st.sampled_from(["seeds", "positive", "negative", "reject"]), WORDS)


@settings(derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from("ABC"), LABEL, min_size=1))
def test_parsing_twice_changes_nothing(mapping):
    try:
        seeds = parse_seeds(mapping)
    except LexbootError:
        return
    assert parse_seeds(seeds) == seeds
    assert all({*label.positive, *label.negative} <= set(label.seeds) for label in seeds.values())


def test_seeds_in_one_string_are_a_list_unless_it_is_quoted(tmp_path):
    path = tmp_path / "seeds.yml"
    path.write_text('A: pizza, burger; 1,000 layers  # a note\nB: "salt, pepper"\nC: ["combo #2"] #note\n')
    found = [label.seeds for label in read_seeds(path).values()]
    assert found == [("pizza", "burger", "1,000 layers"), ("salt, pepper",), ("combo #2",)]


@pytest.mark.parametrize("seed", ["#1 combo", "combo #2", "#yum", "!spicy wings", "&more", "tea, coffee"])
def test_a_seed_that_yaml_would_change_is_refused(tmp_path, seed):
    (tmp_path / "seeds.yml").write_text(f"DISH:\n  - pizza\n  - {seed}\n")
    with pytest.raises(LexbootError, match=r"line 3: .*quotes"):
        read_seeds(tmp_path / "seeds.yml")
