"""Read labelled reviews, and turn them into the arrays that the network sees when it tags."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

import spacy_lexboot as lexboot
from spacy_lexboot.lexicon.spans import FoundSpans
from spacy_lexboot.opinions.inputs import FactFinder, FeatureMaker, general_form, sentence_numbers
from spacy_lexboot.opinions.negation import Cues
from spacy_lexboot.opinions.network import BEGINS, NOTHING, Pairs
from spacy_lexboot.opinions.pairing import pair_up
from spacy_lexboot.opinions.roles import RoleFinder
from spacy_lexboot.opinions.signs import SIGNS
from spacy_lexboot.opinions.valence import valence_of
from spacy_lexboot.tagging.annotator import Annotator
from spacy_lexboot.tagging.tokens import Tokens
from spacy_lexboot.text.classes import CLOSED
from spacy_lexboot.text.dictionary import NOUN
from spacy_lexboot.text.shards import Shard
from spacy_lexboot.text.words import word_owners

Row = dict[str, Any]  # `text`, `spans` and `opinions`, as `lexboot tag` writes them, and a `group`

OPINION_SEEDS = {"positive": ["great", "good", "easy", "nice"], "negative": ["bad", "poor", "terrible"]}
MARK = re.compile(r"\[([^|\]]*)\|(\d+)\]|\{([^|}]*)\|([-+0])([\d,]*)\}")
_POLARITIES = {"+": "positive", "-": "negative", "0": "neutral"}
_SLIGHT = 0.25  # a valence that does not make a noun an opinion
_FEWEST_GROUPS = 3  # domains or constructions that use a word, for it to be general English


def read_lines(path: Path) -> list[tuple[str, str]]:
    """Read lines of a group, a tab, and text that is marked as README.md says."""
    return [line.partition("\t")[::2] for line in path.read_text().splitlines()]


def parse_marks(lines: Iterable[tuple[str, str]]) -> Iterator[Row]:
    """Turn `lines` of a group and marked text into rows."""
    for group, marked in lines:
        marked = marked.replace("\\n", "\n")
        text, spans, targets, links, done = "", [], {}, [], 0
        for mark in MARK.finditer(marked):
            text += marked[done : mark.start()]
            words, done = mark[1] or mark[3], mark.end()
            span = {"start": len(text), "end": len(text) + len(words)}
            if mark[1]:
                targets[mark[2]] = len(spans)
            else:
                span["polarity"] = _POLARITIES[mark[4]]
                links += [(number, len(spans)) for number in mark[5].split(",")]
            text += words
            spans.append(span)
        opinions = [{"target": targets[number], "opinion": own} for number, own in links if number in targets]
        yield {"group": group, "text": text + marked[done:], "spans": spans, "opinions": opinions}


def read_json(path: Path) -> list[Row]:
    """Read gzipped JSON Lines. Contractions that the data has split ("don 't") are joined in place."""
    with gzip.open(path, "rt") as lines:
        rows = [{"spans": [], "group": path.name} | json.loads(line) for line in lines]
    for row in rows:
        row["text"] = re.sub(r"(\w+) ('(?:t|s|ve|re|ll|d|m))\b", r"\1\2 ", row["text"])
    return rows


def learn_lexicon(labelled: list[Row], unlabelled: list[Row]) -> lexboot.Lexicon:
    """Learn a lexicon as a user would, from the texts, their stars and the ten commonest targets."""
    spans = ((row["text"], span) for row in labelled for span in row["spans"] if "polarity" not in span)
    targets = Counter(text[span["start"] : span["end"]].lower() for text, span in spans)
    seeds = {"ASPECT": [word for word, _ in targets.most_common(10)], "SUBJECTIVE": OPINION_SEEDS}
    reviews = [{"text": row["text"], "stars": row.get("stars")} for row in (*unlabelled, *labelled)]
    return lexboot.learn(reviews, seeds, keep_index=False).lexicon


@dataclass
class Tagged:
    """Labelled rows as a lexicon finds them, with their gold spans as places of words."""

    lexicon: lexboot.Lexicon
    rows: list[Row]
    found: FoundSpans
    owners: NDArray
    verdicts: NDArray  # each word's class
    begins: NDArray  # whether each word begins an opinion
    opinions: NDArray  # each one's start and end
    links: list[tuple[int, int, int]]  # an opinion's number, and its target's start and end


def tag(lexicon: lexboot.Lexicon, rows: list[Row]) -> Tagged:
    """Find the spans of `lexicon` in `rows`, and align the rows' own spans with the words."""
    tokens = Tokens.of_shard(Shard.from_texts([row["text"] for row in rows]))
    found = Annotator(lexicon).finder(tokens)
    words, places = found.words, np.arange(len(found.words.ids))
    bounds = words.positions.searchsorted(words.offsets)
    owners = word_owners(bounds)
    _, starts, ends = tokens.characters(words, places, places + 1)
    verdicts, opinions, links = np.full(len(places), NOTHING), [], []
    for number, row in enumerate(rows):
        own = places[bounds[number] : bounds[number + 1]]
        own = own[owners[own] >= 0]
        covered = [own[(starts[own] < span["end"]) & (ends[own] > span["start"])] for span in row["spans"]]
        for index, (span, at) in enumerate(zip(row["spans"], covered, strict=True)):
            if "polarity" in span and len(at):
                verdicts[at] = SIGNS[span["polarity"]] % 3
                targets = [covered[link["target"]] for link in row["opinions"] if link["opinion"] == index]
                links += [(len(opinions), target[0], target[-1] + 1) for target in targets if len(target)]
                opinions.append((at[0], at[-1] + 1))
    bounds = np.array(opinions, int).reshape(-1, 2)
    return Tagged(lexicon, rows, found, owners, verdicts, np.isin(places, bounds[:, 0]), bounds, links)


def general_words(sets: list[Tagged]) -> list[str]:
    """The words that several groups use. A noun must be an opinion too, which leaves out domains' things."""
    groups, uses, nominal, judging = defaultdict(set), Counter(), Counter(), Counter()
    for tagged in sets:
        words = tagged.found.words
        for place in (tagged.owners >= 0).nonzero()[0].tolist():
            word = general_form(words.shown(place))
            groups[word].add(tagged.rows[tagged.owners[place]]["group"])
            uses[word] += 1
            nominal[word] += words.classes[place] == NOUN
            judging[word] += tagged.verdicts[place] != NOTHING

    def is_general(word: str) -> bool:
        judges = judging[word] >= max(2, 0.6 * uses[word])
        is_thing = nominal[word] > uses[word] / 2 and abs(valence_of(word)) < _SLIGHT
        is_common = len(groups[word]) >= _FEWEST_GROUPS
        return (judges and is_common) if is_thing else (judges or (is_common and uses[word] >= 5))

    return sorted(filter(is_general, uses))


@dataclass
class Examples:
    """A set's inputs and right outputs. `views` has its features with and without each kind of knowledge."""

    views: list[NDArray]
    owners: NDArray
    verdicts: NDArray  # each word's probability of each class
    begins: NDArray  # and of beginning an opinion
    is_open: NDArray  # whether each word is of an open class, and so could be unknown
    pairs: Pairs
    is_linked: NDArray


def examples_of(tagged: Tagged, vocabulary: list[str], taught: NDArray | None = None) -> Examples:
    """Compute the features of `tagged` for a network that knows the words of `vocabulary`.

    The teacher's logits, `taught`, stand in for gold labels.
    """
    found, owners, words = tagged.found, tagged.owners, tagged.found.words
    facts, roles = FactFinder(vocabulary, Cues())(words, words.shown), RoleFinder(tagged.lexicon)(found)
    rated, unrated = FeatureMaker(tagged.lexicon.leanings), FeatureMaker(None)
    hidden = found.word_ends[roles.is_opinion] - 1
    views = [
        rated(words, facts, owners, roles.roles),
        unrated(words, facts, owners, roles.roles),
        rated(words, facts, owners, 0 * roles.roles),
        unrated(words, facts, owners, 0 * roles.roles),
        rated(words, facts, owners, roles.roles, hidden),
        unrated(replace(words, classes=np.full_like(words.classes, CLOSED)), facts, owners, roles.roles),
    ]
    starts, ends = tagged.opinions.T
    opinions, chosen, pairs = pair_up(starts, ends, roles.targets, sentence_numbers(words, facts), owners)
    linked = set()
    for opinion, start, end in tagged.links:
        first, last = roles.targets.ends.searchsorted(start, "right"), roles.targets.starts.searchsorted(end)
        linked.update((opinion, target) for target in range(first, last))
    is_linked = np.array([pair in linked for pair in zip(opinions.tolist(), chosen.tolist(), strict=True)])
    verdicts, begins = np.eye(BEGINS, dtype=np.float32)[tagged.verdicts], tagged.begins
    if taught is not None:
        verdicts, begins = softmax(taught[:, :BEGINS], axis=1), expit(taught[:, BEGINS])
    return Examples(views, owners, verdicts, begins, words.classes != CLOSED, pairs, is_linked)
