"""What a sample of an English corpus says about opinions, whatever the seeds."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..lexicon.mention_model import Leanings
from ..lexicon.spans import written
from ..text.dictionary import VERB, lemma_of
from ..text.keys import KeyTable
from ..text.passages import CorpusText, Passage
from ..text.phrases import PhraseTable
from ..text.reader import Reader
from ..text.spelling import plain_words
from ..text.tally import group
from ..text.words import Words, word_owners
from . import network
from .inputs import FactFinder, FeatureMaker, WordFacts, sentence_numbers
from .leanings import count_leanings, standard_ratings
from .negation import Cues, find_negators
from .runs import Runs, WordVerdicts, find_cores

_READ_WORDS = 1_000_000  # by the network
_FEWEST = 2  # reviews in which an expression must be an opinion
_EVIDENCE = 1.5  # mentions that are no opinion, added to each expression's own


@dataclass
class Expressions:
    """Words and phrases of any class that are opinions in a corpus.

    Attributes:
        texts: Each as the corpus shows it.
        shares: The share of its mentions that are opinions, drawn towards 0 where they are few.
        signs: Its usual polarity, where it is not negated.
        counts: Its mentions in the whole corpus.
    """

    texts: list[str]
    shares: NDArray
    signs: NDArray
    counts: NDArray


def survey_opinions(
    text: CorpusText, reader: Reader, sample: Passage, lang: str
) -> tuple[Leanings | None, Expressions | None]:
    """Find how phrases lean in the ratings, and the expressions that the network often reads as opinions.

    Args:
        text: The corpus.
        reader: Gives its words their classes and keys.
        sample: A sample of it.
        lang: Its language. The network reads only English.
    """
    if lang != "en":
        return None, None
    weights, forms = network.load_weights(), text.vocabulary.forms
    find_facts = FactFinder(weights["words"].tolist(), Cues())

    def read(passage: Passage) -> tuple[Words, WordFacts, NDArray]:
        words = reader.words(passage)
        return (
            words,
            find_facts(words, lambda place: forms[passage.forms[place]]),
            word_owners(passage.starts),
        )

    words, facts, owners = read(sample)
    leanings = count_leanings(words, owners, standard_ratings(sample), facts.valences)
    if len(owners) > _READ_WORDS:
        words, facts, owners = read(sample := text.sample(_READ_WORDS))
    features = FeatureMaker(leanings)(words, facts, owners, 0 * owners)
    logits = [
        network.word_logits(weights, block) for block in network.encoded_blocks(weights, features, owners)
    ]
    said = WordVerdicts(np.concatenate(logits), facts, owners)
    runs = said.runs(said.chances >= 0.5, np.zeros(0, int), sentence_numbers(words, facts))
    cores = find_cores(runs, said.peaks(runs), facts, words.classes, owners < 0)
    signs = said.signs(cores) * np.where(find_negators(facts.cues, words.classes, cores.starts) < 0, 1, -1)

    texts, votes = _recurring(words, forms, owners, cores, signs)
    phrases = PhraseTable(reader.spelling, list(map(plain_words, texts)))
    shares = votes[:, 0] / (np.maximum(_count(sample, reader, phrases), votes[:, 0]) + _EVIDENCE)
    counts = sum(text.workers.map(_count, text.passages, reader, phrases))
    return leanings, Expressions(texts, shares, _pooled_signs(texts, votes[:, 1]), np.asarray(counts))


def _recurring(
    words: Words, forms: list[str], owners: NDArray, cores: Runs, signs: NDArray
) -> tuple[list[str], NDArray]:
    """The usual spelling of each expression that several reviews have, its uses, and their sum of signs."""
    keys = words.keys(*cores)
    found, votes, _ = group(keys, np.stack([np.ones_like(signs), signs], axis=1))
    rows = KeyTable(found).find(keys)
    reviews = np.bincount(np.unique(np.stack([rows, owners[cores.starts]]), axis=1)[0], minlength=len(found))
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for at in (reviews[rows] >= _FEWEST).nonzero()[0].tolist():
        own = slice(cores.starts[at], cores.ends[at])
        spellings[rows[at]][written([forms[form] for form in words.forms[own]], words.gaps[own])] += 1
    kept = sorted(spellings)
    return [max(sorted(spellings[row]), key=spellings[row].__getitem__) for row in kept], votes[kept]


def _pooled_signs(texts: list[str], votes: NDArray) -> NDArray:
    """The sign of the votes on each expression and its other inflections."""
    lemmas = [" ".join(lemma_of(word, VERB) or word for word in plain_words(text)) for text in texts]
    _, families = np.unique(lemmas, return_inverse=True)
    return np.sign(np.bincount(families, votes)).astype(np.int8)[families]


def _count(passage: Passage, reader: Reader, phrases: PhraseTable) -> NDArray:
    return np.bincount(reader.find(reader.words(passage), phrases)[2], minlength=len(phrases))
