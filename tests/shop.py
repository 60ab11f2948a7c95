"""A generated corpus of shop reviews whose categories are known, and helpers to learn from it."""

import random

import spacy

from spacy_lexboot.text.tokenizer import WebTokenizer

TOOLS = "hammer saw drill wrench chisel clamp mallet sander router lathe".split()
STAFF = "clerk cashier manager driver fitter assistant owner".split()
PLACES = "garden garage attic cellar shed yard porch kitchen".split()
VERDICTS = "great awful sturdy flimsy reliable useless decent".split()
FRAMES = [
    "I bought a {tool} and a {tool} for the {place} .",
    "The {tool} was very {verdict} .",
    "We rented their {verdict} {tool} in {month} .",
    "The {staff} told us to wait .",
    "I asked the {staff} , who was really {verdict} .",
    "We keep it in our {place} now .",
]
SEEDS = {"TOOL": TOOLS[:3], "STAFF": STAFF[:3], "VERDICT": VERDICTS[:3]}


def shop_texts(count=600, tools=TOOLS):
    draw = random.Random(0).choice
    fillers = {"tool": tools, "staff": STAFF, "place": PLACES, "verdict": VERDICTS, "month": ["june", "july"]}

    def sentence():
        return " ".join(draw(fillers[w[1:-1]]) if w[0] == "{" else w for w in draw(FRAMES).split())

    return [" ".join(sentence() for _ in range(4)) for _ in range(count)]


def learn(texts, seeds, nlp=None, **settings):
    if nlp is None:
        nlp = spacy.blank("en")
        nlp.tokenizer = WebTokenizer(nlp.vocab)
    bootstrapper = nlp.add_pipe(
        "lexicon_bootstrapper", config={"method": {"@misc": "lexboot.Default.v1", **settings}}
    )
    nlp.add_pipe("lexicon_tagger")
    return nlp, bootstrapper.fit(texts, seeds=seeds)


def terms(lexicon, label):
    return {entry.term for entry in lexicon.trusted(label)}


def spans(nlp, text):
    doc = nlp(text)
    return [(span.text, span.label_) for span in doc.spans["lexicon"]]
