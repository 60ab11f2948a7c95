"""Corpora built by hand, so that these tests need no model."""

from collections import Counter

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

from spacy_lexboot.methods.published.annotated import annotate
from spacy_lexboot.methods.published.learner import Indexer, Scope
from spacy_lexboot.text.corpus import Corpus
from spacy_lexboot.workers import Workers

POS_OF_TAG = {"NN": "NOUN", "JJ": "ADJ", "VB": "VERB", "RB": "ADV"}


@pytest.fixture(scope="session")
def make_docs():
    """A token is word/TAG, or word/TAG/relation/head, where the head is a token's number from 0."""
    vocab = spacy.blank("en").vocab

    def make(sentence):
        words, tags, *parse = map(list, zip(*(token.split("/") for token in sentence.split()), strict=True))
        tree = {"deps": parse[0], "heads": list(map(int, parse[1]))} if parse else {}
        pos = [POS_OF_TAG.get(tag[:2], "X") for tag in tags]
        spaces = ["-" not in words[n : n + 2] for n in range(len(words))]
        return Doc(vocab, words=words, spaces=spaces, tags=tags, pos=pos, **tree)

    return lambda *sentences: list(map(make, sentences))


@pytest.fixture(scope="session")
def make_corpus(make_docs):
    # Of no particular language, which spares learning English word classes for each test.
    nlp = spacy.blank("xx")
    return lambda *sentences: Corpus.from_reviews([(d, None) for d in make_docs(*sentences)], nlp, Workers())


@pytest.fixture(scope="session")
def make_index(make_corpus):
    def make(sentences, unit, context, opinions=(), names=None):
        text = annotate(make_corpus(*sentences)).with_names(names or {})
        return Indexer(text).index(unit, context, Scope(frozenset(opinions)))

    return make


@pytest.fixture(scope="session")
def patterns_of():
    """patterns_of(index) gives each term's patterns, with their counts."""

    def read(index):
        found = {term: Counter() for term in index.terms.texts}
        counts = index.counts.tocoo()
        for term, pattern, count in zip(counts.row, counts.col, counts.data, strict=True):
            found[index.terms.texts[term]][index.patterns[pattern]] += count
        return found

    return read


WORDS = {
    "DISH": "pizza sushi steak bread soup salad curry pasta ramen tacos".split(),
    "ASPECT": "waiter host owner manager chef cashier barista hostess server staff".split(),
    "SUBJECTIVE": "great rude awful tasty lovely bland superb nasty decent dull".split(),
}


@pytest.fixture(scope="session")
def words():
    """Each label's words. All but the seventh to the ninth are seeds."""
    return WORDS


@pytest.fixture(scope="session")
def seeds():
    return {label: own[:6] + own[9:] for label, own in WORDS.items()}


@pytest.fixture(scope="session")
def parsed_docs(make_docs):
    """Each label has its own contexts. "spicy ramen" and "tasty ramen" occur as phrases."""
    eaten = "We/PRP/nsubj/1 {}/VBD/ROOT/1 the/DT/det/{head} {} today/RB/advmod/1 ././punct/1"
    sentences = [
        eaten.format(verb, phrase, head=2 + len(phrase.split()))
        for verb in ("ate", "ordered")
        for phrase in [
            *(f"{dish}/NNS/dobj/1" for dish in WORDS["DISH"]),
            *(f"{adjective}/JJ/amod/4 ramen/NNS/dobj/1" for adjective in ("spicy", "tasty")),
        ]
    ]
    sentences += [
        f"Our/PRP$/poss/1 {person}/NN/nsubj/2 {verb}/VBD/ROOT/2 twice/RB/advmod/2 ././punct/2"
        for verb in ("smiled", "waved")
        for person in WORDS["ASPECT"]
    ]
    sentences += [
        f"It/PRP/nsubj/1 was/VBD/ROOT/1 {word}/JJ/acomp/1 and/CC/cc/2 cheap/JJ/conj/2 ././punct/1"
        for word in WORDS["SUBJECTIVE"]
    ]
    return make_docs(*sentences)


@pytest.fixture(scope="session")
def files(tmp_path_factory, parsed_docs, seeds):
    """A folder with parsed.spacy, the same reviews as reviews.txt, and seeds.yml."""
    folder = tmp_path_factory.mktemp("published")
    DocBin(docs=parsed_docs).to_disk(folder / "parsed.spacy")
    (folder / "reviews.txt").write_text("".join(f"{doc.text}\n" for doc in parsed_docs))
    srsly.write_json(folder / "seeds.yml", seeds)
    return folder
