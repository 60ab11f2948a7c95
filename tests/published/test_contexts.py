import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.methods.published.contexts.autoslog import AutoSlog
from spacy_lexboot.methods.published.contexts.conjunctions import Conjunctions
from spacy_lexboot.methods.published.contexts.lexical import LexicalWindows
from spacy_lexboot.methods.published.contexts.triples import DependencyTriples
from spacy_lexboot.methods.published.multiword import Suffixes, WithoutOpinions
from spacy_lexboot.methods.published.units import Adjectives, HeadNouns, NounPhrases, Nouns, Verbs

FIGURE_6 = {
    7: ["ordered a large _ with dipping sauce"],
    6: ["a large _ with dipping sauce", "ordered a large _ with dipping"],
    5: ["ordered a large _ with", "a large _ with dipping", "large _ with dipping sauce"],
    4: ["ordered a large _", "a large _ with", "large _ with dipping", "_ with dipping sauce"],
    3: ["a large _", "large _ with", "_ with dipping"],
    2: ["large _", "_ with"],
}


@pytest.mark.parametrize("min_length", FIGURE_6)
def test_sub_windows_of_figure_6(make_index, patterns_of, min_length):
    sentence = "I/PRP ordered/VBD a/DT large/JJ pizza/NN with/IN dipping/VBG sauce/NN too/RB"
    index = make_index([sentence], Nouns(), LexicalWindows(min_length, min_terms=1))
    wanted = [text for length, texts in FIGURE_6.items() if length >= min_length for text in texts]
    assert patterns_of(index)["pizza"] == Counter(wanted)


def test_each_suffix_has_its_own_context_as_in_table_12(make_index, patterns_of):
    sentence = "We/PRP enjoyed/VBD the/DT delicious/JJ Italian/JJ pizza/NN on/IN whole/X grain/X"
    found = patterns_of(make_index([sentence], NounPhrases(Suffixes()), LexicalWindows(7, min_terms=1)))
    assert found == {
        "delicious italian pizza": {"we enjoyed the _ on whole grain": 1},
        "italian pizza": {"enjoyed the delicious _ on whole grain": 1},
        "pizza": {"the delicious italian _ on whole grain": 1},
    }


@pytest.mark.parametrize("seed", range(5))
def test_windows_equal_a_plain_count_across_shards(make_index, patterns_of, monkeypatch, seed):
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 7)
    rng = random.Random(seed)
    tokens = ["tea/NN", "pie/NN", "jam/NN", "the/DT", "with/IN", ",/,", ";/,"]
    docs = [[[*rng.choices(tokens, k=rng.randint(1, 8)), "./."] for _ in range(2)] for _ in range(40)]
    wanted = defaultdict(Counter)
    for sentence in (sentence for doc in docs for sentence in doc):
        words = [token.split("/")[0] for token in sentence]
        for at, left, right in product(range(len(words)), range(4), range(4)):
            window = [*words[at - left : at], "_", *words[at + 1 : at + 1 + right]]
            fits = left <= at < len(words) - right and left + right >= 2
            if sentence[at].endswith("NN") and fits and any(map(str.isalnum, window)):
                wanted[words[at]][" ".join(window)] += 1
    terms = Counter(pattern for patterns in wanted.values() for pattern in patterns)
    index = make_index([" ".join(a + b) for a, b in docs], Nouns(), LexicalWindows(3))
    assert patterns_of(index) == {
        t: {p: n for p, n in own.items() if terms[p] > 1} for t, own in wanted.items()
    }


def test_collapsed_triples_of_table_13(make_index, patterns_of):
    sentence = (
        "I/PRP/nsubj/1 had/VBD/ROOT/1 a/DT/det/5 delicious/JJ/amod/5 chicken/NN/compound/5 salad/NN/dobj/1"
    )
    index = make_index([sentence], NounPhrases(WithoutOpinions()), DependencyTriples(), ["delicious"])
    assert patterns_of(index) == {
        "chicken salad": {"had VBD:dobj:NN _": 1, "_ NN:det:DT a": 1, "_ NN:amod:JJ delicious": 1}
    }


def test_triples_take_stanford_s_form(make_index, patterns_of):
    sentences = [
        "beef/NN/ROOT/0 on/IN/prep/0 rice/NN/pobj/1 ././punct/0",
        "chips/NNS/ROOT/0 ,/,/punct/0 dip/NN/conj/0 and/CC/cc/2 salsa/NN/conj/2",
        "burger/NN/nsubj/1 is/VBZ/ROOT/1 greasy/JJ/acomp/1",
        "cooked/VBN/ROOT/0 by/IN/agent/0 chefs/NNS/pobj/1",
    ]
    found = patterns_of(make_index(sentences, Nouns(), DependencyTriples()))
    assert {term: set(patterns) for term, patterns in found.items()} == {
        "beef": {"_ NN:prep_on:NN rice"},
        "rice": {"beef NN:prep_on:NN _"},
        "chips": {"_ NNS:conj_and:NN dip"},
        "dip": {"chips NNS:conj_and:NN _", "_ NN:conj_and:NN salsa"},
        "salsa": {"dip NN:conj_and:NN _"},
        "burger": {"greasy JJ:nsubj:NN _"},
        "chefs": {"cooked VBN:agent:NNS _"},
    }
    found = patterns_of(make_index(sentences, Adjectives(), DependencyTriples()))
    assert set(found["greasy"]) == {"_ JJ:nsubj:NN burger", "_ JJ:cop:VBZ is"}


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("banks/NNS/nsubjpass/2 were/VBD/auxpass/2 bombed/VBN/ROOT/2", {"banks": {"<subj> was bombed"}}),
        (
            "rebels/NNS/nsubj/1 threw/VBD/ROOT/1 dynamite/NN/dobj/1",
            {"rebels": {"<subj> threw", "<subj> threw dynamite"}, "dynamite": {"threw <dobj>"}},
        ),
        (
            "men/NNS/nsubj/1 tried/VBD/ROOT/1 to/TO/aux/3 kill/VB/xcomp/1 him/NN/dobj/3 "
            "with/IN/prep/3 guns/NNS/pobj/5",
            {
                "men": {"<subj> tried", "<subj> tried to kill"},
                "him": {"to kill <dobj>", "tried to kill <dobj>"},
                "guns": {"to kill with <np>"},
            },
        ),
        (
            "man/NN/nsubjpass/2 was/VBD/auxpass/2 hired/VBN/ROOT/2 to/TO/aux/4 "
            "kill/VB/advcl/2 judge/NN/dobj/4",
            {
                "man": {"<subj> was hired", "<subj> was hired to kill"},
                "judge": {"to kill <dobj>", "was hired to kill <dobj>"},
            },
        ),
        (
            "mayor/NN/nsubj/1 was/VBD/ROOT/1 fatality/NN/attr/1",
            {"mayor": {"<subj> was fatality"}, "fatality": {"mayor was <dobj>"}},
        ),
        (
            "was/VBD/auxpass/1 given/VBN/ROOT/1 arms/NNS/dobj/1 by/IN/agent/1 spies/NNS/pobj/3",
            {"arms": {"was given <dobj>"}, "spies": {"was given by <np>"}},
        ),
        ("killing/VBG/ROOT/0 people/NNS/dobj/0", {"people": {"killing <dobj>"}}),
        ("exploded/VBD/ROOT/0 in/IN/prep/0 town/NN/pobj/1", {"town": {"exploded in <np>"}}),
        (
            "murder/NN/ROOT/0 of/IN/prep/0 priests/NNS/pobj/1 and/CC/cc/2 nuns/NNS/conj/2",
            {"murder": set(), "priests": {"murder (noun) of <np>"}, "nuns": {"murder (noun) of <np>"}},
        ),
    ],
)
def test_every_autoslog_template(make_index, patterns_of, sentence, wanted):
    found = patterns_of(make_index([sentence], HeadNouns(), AutoSlog()))
    assert {term: set(patterns) for term, patterns in found.items()} == wanted


def test_autoslog_refuses_another_scheme_of_labels(make_index):
    with pytest.raises(LexbootError, match="English labels"):
        make_index(["comimos/VB/ROOT/0 paella/NN/obj/0"], HeadNouns(), AutoSlog())


def test_conjunctions_join_words_of_one_class(make_index, patterns_of):
    sentences = [
        "abducted/VBN/ROOT/0 and/CC/cc/0 killed/VBN/conj/0",
        "shot/VBN/ROOT/0 but/CC/cc/0 saved/VBN/conj/0",
        "tired/VBN/ROOT/0 and/CC/cc/0 sad/JJ/conj/0",
        "abducted/VBN/ROOT/0 him/PRP/dobj/0 and/CC/cc/0 killed/VBN/conj/0",
    ]
    assert patterns_of(make_index(sentences, Verbs(), Conjunctions(max_distance=2))) == {
        "abducted": {"_ and killed": 1},
        "killed": {"abducted and _": 1},
        "shot": {"_ but saved": 1},
        "saved": {"shot but _": 1},
        "tired": {},
    }


def test_patterns_are_found_by_their_text(make_index):
    index = make_index(
        ["ate/VBD/ROOT/0 pie/NN/dobj/0", "hid/VBD/ROOT/0 pie/NN/dobj/0"], Nouns(), DependencyTriples()
    )
    found = index.patterns.find(["ate  VBD:dobj:NN _", "hid _", "{0} \\"])
    assert [index.patterns[pattern] for pattern in found] == ["ate VBD:dobj:NN _"]
