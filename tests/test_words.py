"""Tokens, spellings, keys and chunks."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_lexboot.io.packing import pack, unpack
from spacy_lexboot.text.arrays import longest_first
from spacy_lexboot.text.keys import KeyTable
from spacy_lexboot.text.shards import Shard
from spacy_lexboot.text.spelling import Spelling, plain
from spacy_lexboot.text.tally import Tally, group, merge
from spacy_lexboot.text.tokenizer import WebTokenizer

quick = settings(max_examples=200, deadline=None, derandomize=True, database=None)
web_text = st.lists(
    st.sampled_from(["<br />", "&amp;", "n't", " ", "\n", "-", "'", "&#39;", "a", "www."])
    | st.text(max_size=4)
).map("".join)
tokenize = WebTokenizer(Vocab())


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("great.The pizza!It", "great|.|The|pizza|!|It"),
        ("I can't, it\u2019s 3.50", "I|ca|n't|,|it|\u2019s|3.50"),
        ("pizza&nbsp;was</b><br />ok", "pizza|&nbsp;|was|</b>|<br />|ok"),
        ("caf&eacute; don&#39;t", "caf&eacute;|do|n&#39;t"),
        ("mac'n'cheese d'oeuvres", "mac|'n'|cheese|d'oeuvres"),
        ("taco\U0001f32e!!! cafe\u0301", "taco|\U0001f32e|!!!|cafe\u0301"),
        ("if a<b and c>d", "if|a|<|b|and|c|>|d"),
    ],
)
def test_web_text_is_cut_into_words(text, tokens):
    assert "|".join(token.text for token in tokenize(text)) == tokens


@quick
@given(st.lists(web_text, min_size=1, max_size=4))
def test_tokens_keep_the_text_and_shards_agree_with_docs(texts):
    docs = [tokenize(text) for text in texts]
    assert [doc.text for doc in docs] == texts
    shard = Shard.from_texts(texts)
    assert [shard.strings[i] for i in shard.tokens] == [token.text for doc in docs for token in doc]
    assert shard.spaces.tolist() == [bool(token.whitespace_) for doc in docs for token in doc]


def test_plain_drops_what_does_not_change_a_word():
    assert plain("Cr\u00e8me&nbsp;BRU\u0302L\u00c9E <b>&amp;</b> house-made") == "creme brulee and house made"


@pytest.mark.parametrize(
    "spellings",
    [
        "samosa|Samosas",
        "cookie|cookies",
        "french fry|French fries",
        "sandwich|sandwiches",
        "quiche|quiches",
        "tomato|tomatoes|tomatos",
        "glass|glasses",
        "mac and cheese|mac & cheese|mac 'n' cheese|mac-n-cheese",
        "check-in|check in",
        "wi-fi|wifi|Wi Fi",
        "jalape\u00f1o|jalapenos",
    ],
)
def test_spellings_of_one_term_share_a_key(spellings):
    assert len(set(map(Spelling().key, spellings.split("|")))) == 1


@pytest.mark.parametrize("pair", ["meat|me at", "soup|so up", "wine|win", "rate|rat", "its|it", "1 0|10"])
def test_different_terms_have_different_keys(pair):
    assert len(set(map(Spelling().key, pair.split("|")))) == 2


@quick
@given(st.lists(web_text, max_size=5), st.booleans())
def test_a_spans_key_is_its_terms_key(terms, english):
    spelling = Spelling(english)
    assert spelling.keys(terms).tolist() == list(map(spelling.key, terms))


@pytest.mark.parametrize("asked", [10, 5000])
@pytest.mark.parametrize("size", [0, 1, 3000])
def test_a_key_table_finds_first_positions(size, asked):
    random = np.random.default_rng(size)
    pool = np.append(random.integers(0, 2**64, 4000, np.uint64), np.uint64(0))
    keys, wanted = random.choice(pool, size), random.choice(pool, asked)
    first = {key: place for place, key in reversed(list(enumerate(keys.tolist())))}
    assert KeyTable(keys).find(wanted).tolist() == [first.get(key, -1) for key in wanted.tolist()]


@quick
@given(st.sets(st.tuples(st.integers(0, 20), st.integers(1, 4))))
def test_the_longest_span_wins_and_then_the_earliest(drawn):
    spans = sorted((start, start + size) for start, size in drawn)
    expected = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if all(end <= a or b <= start for a, b in expected):
            expected.append((start, end))
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    kept = [spans[index] for index in longest_first(starts, ends)]
    assert kept == sorted(expected)
    assert all(a[1] <= b[0] for a, b in pairwise(kept))


@quick
@given(st.lists(st.lists(st.integers(0, 9)), min_size=1))
def test_merged_tallies_equal_one_count(shards):
    def tally(values):
        keys, sums, _ = group(np.array(values, np.uint64), np.ones((len(values), 1), np.int32))
        return Tally(keys, sums, keys[:, None])

    merged, whole = merge(map(tally, shards)), tally([value for shard in shards for value in shard])
    assert all(np.array_equal(a, b) for a, b in zip(merged, whole, strict=True))


def test_packed_data_comes_back_and_damage_is_seen():
    packed = pack({"a": ["\u00e9\n", 1.5, None], "b": np.arange(6, dtype=np.uint64).reshape(2, 3).T})
    data = unpack(packed)
    assert data["a"] == ["\u00e9\n", 1.5, None]
    assert data["b"].tolist() == [[0, 3], [1, 4], [2, 5]]
    for place in range(0, len(packed), 7):
        with pytest.raises(ValueError, match="checksum"):
            unpack(packed[:place] + bytes([packed[place] ^ 1]) + packed[place + 1 :])
