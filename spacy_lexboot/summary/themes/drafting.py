"""Draft the themes of a sample of reviews. docs/analysis.md describes the method."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ... import tuning
from ...lexicon.lexicon import Lexicon
from ...lexicon.seeds import SETTINGS, LabelSeeds, Seeds
from ...opinions.plain_words import plain_signs
from ...text.arrays import unit_length
from ..groups import OVERALL
from ..remarks import Remarks
from .clusters import cluster_topics
from .evidence import FEWEST_OPINIONS, TopicEvidence
from .general import QUALITIES
from .topics import Topics

FEWEST_THEMES, MOST_THEMES = 10, 29  # beside the overall one
_MOST_TOPICS = 250


@dataclass
class _Theme:
    name: str
    topics: list[int]  # its things, most judged first
    opinions: list[str] = field(default_factory=list)  # the opinion words that always speak of it


def draft_themes(texts: Sequence[str], ratings: NDArray, remarks: Remarks, lexicon: Lexicon) -> Seeds:
    """Group the terms that reviews judge into named themes, in the form of a groups file.

    Args:
        texts: A sample of the reviews.
        ratings: Each one's rating or NaN.
        remarks: What the tagger found in them.
        lexicon: The tagger's lexicon.
    """
    if not len(remarks.judgements.spans):
        return {}
    with threadpool_limits(1):  # so that the themes are the same on any number of cores
        return _Draft(Topics(texts, remarks, lexicon), ratings, remarks, lexicon).groups()


class _Draft:
    """The steps from a sample's topics to its themes."""

    def __init__(self, topics: Topics, ratings: NDArray, remarks: Remarks, lexicon: Lexicon) -> None:
        self.topics, self.remarks, self.lexicon = topics, remarks, lexicon
        self.evidence = TopicEvidence(topics, ratings, remarks, lexicon)
        self.qualities = QUALITIES.get(topics.lang, {})
        self.opinion_weights = {
            term: weight
            for (label, term), weight in zip(remarks.terms, self.evidence.term_weights.tolist(), strict=True)
            if label in lexicon.opinion_labels
        }

    def groups(self) -> Seeds:
        themes, overall = self._cluster()
        themes.sort(key=self._weight, reverse=True)
        least = tuning.THEME_SHARE * sum(map(self._weight, themes))
        themes = [
            theme
            for place, theme in enumerate(themes[:MOST_THEMES])
            if self._weight(theme) >= max(FEWEST_OPINIONS, least * (place >= FEWEST_THEMES))
        ]
        self._add_own_opinions(themes)
        taken: set[int] = set()
        groups: Seeds = {}
        for theme in (*themes, overall):
            if (group := self._members(theme, taken)).seeds:
                # A noun may spell a quality's name, or a key of the groups file.
                is_taken = theme.name in (*groups, *SETTINGS) or (
                    theme.name == OVERALL and theme is not overall
                )
                groups[f"{theme.name} (term)" if is_taken else theme.name] = group
        return groups

    def _weight(self, theme: _Theme) -> float:
        return self.evidence.weights[theme.topics].sum() + sum(
            map(self.opinion_weights.__getitem__, theme.opinions)
        )

    def _cluster(self) -> tuple[list[_Theme], _Theme]:
        """The themes, and the overall one."""
        evidence, weights = self.evidence, self.evidence.weights
        themes = [
            _Theme(name, [], self._listed(words.split())) for name, (_, words) in self.qualities.items()
        ]
        chosen = np.argsort(-weights, kind="stable")[: min(_MOST_TOPICS, np.count_nonzero(weights))]
        if not len(chosen):
            return themes, _Theme(OVERALL, [])
        anchors = np.full(len(self.topics), -1)
        for number, (nouns, _) in enumerate(self.qualities.values()):
            anchors[evidence.find(nouns.split())] = number

        cosines, is_whole = self._cosines(chosen), evidence.is_whole[chosen]
        similarity = cosines.mean(axis=0)
        is_whole |= cosines.min(axis=0)[:, is_whole].max(axis=1, initial=0) >= tuning.SYNONYM_SIMILARITY
        is_like_whole = similarity[:, is_whole].max(axis=1, initial=0) >= tuning.THEME_SIMILARITY
        is_whole |= evidence.is_bare[chosen] & is_like_whole
        is_whole &= anchors[chosen] < 0
        parts = chosen[~is_whole]
        for places in cluster_topics(similarity[~is_whole][:, ~is_whole], weights[parts], anchors[parts]):
            topics = parts[places].tolist()
            # A quality takes its whole cluster only if it leads it. "Speed" does not take "wifi".
            leads = anchors[topics[0]] >= 0
            if (quality := anchors[topics].max()) >= 0:
                themes[quality].topics = [topic for topic in topics if leads or anchors[topic] >= 0]
            if not leads:
                themes.append(_Theme(evidence.name(topics[0]), [t for t in topics if anchors[t] < 0]))
        return themes, _Theme(OVERALL, chosen[is_whole].tolist())

    def _cosines(self, chosen: NDArray) -> NDArray:
        """Of each two topics, by their sentences and by the patterns of their nouns. Shape (1 or 2, n, n)."""
        vectors = [self.topics.vectors(chosen)]
        if self.lexicon.vectors is not None:
            used = self._vectors([self.evidence.nouns[topic][0] for topic in chosen.tolist()])
            vectors.append(unit_length(used - used.mean(axis=0)))
        return np.stack([each @ each.T for each in vectors])

    def _vectors(self, rows: list[int]) -> NDArray:
        return unit_length(np.asarray(self.lexicon.vectors)[rows].astype(np.float32))

    def _listed(self, words: Sequence[str]) -> list[str]:
        """Those of `words` that the lexicon lists as opinions and that the sample has, commonest first."""
        found = [word for word in words if word in self.opinion_weights and word in self.lexicon]
        return sorted(found, key=lambda word: -self.opinion_weights[word])

    def _add_own_opinions(self, themes: list[_Theme]) -> None:
        """Give a theme the opinion words that are seldom said of anything else, as "rude" is of people."""
        topic_themes = np.full(len(self.topics) + 1, len(themes))
        for number, theme in enumerate(themes):
            topic_themes[theme.topics] = number
        counts = np.zeros((len(self.remarks.terms), len(themes) + 1))
        np.add.at(counts, (self.evidence.link_terms, topic_themes[self.evidence.link_topics]), 1)
        is_own = counts / (counts.sum(axis=1, keepdims=True) + FEWEST_OPINIONS) >= tuning.OWN_OPINION_SHARE
        general = {
            *plain_signs(self.topics.lang),
            *(w for _, words in self.qualities.values() for w in words.split()),
        }
        for theme, own in zip(themes, is_own.T, strict=False):
            words = (self.remarks.terms[term][1] for term in own.nonzero()[0].tolist())
            theme.opinions += self._listed([word for word in words if word not in general])

    def _members(self, theme: _Theme, taken: set[int]) -> LabelSeeds:
        """A theme's terms, less those whose keys are `taken`, to which it adds its own."""
        terms, faults = [], []
        for topic in theme.topics:
            words = self._nouns(topic)
            if self.evidence.is_fault[topic]:
                words += [
                    word for word, count in self.topics.forms[topic].most_common() if count >= FEWEST_OPINIONS
                ]
                faults += words
            # A phrase joins the group of its head without being named.
            terms += [w for w in words if " " not in w or self.topics.find(w.split()[-1]) not in theme.topics]
        kept = []
        for term in (*terms, *theme.opinions):
            if (key := self.lexicon.spelling.key(term)) not in taken:
                taken.add(key)
                kept.append(term)
        return LabelSeeds(tuple(kept), negative=tuple(term for term in kept if term in faults))

    def _nouns(self, topic: int) -> list[str]:
        """A topic's nouns, less those that only share its stem, as "experiment" does with "experience"."""
        rows, lexicon = self.evidence.nouns[topic], self.lexicon
        if lexicon.vectors is not None:
            cosines = self._vectors(rows[1:]) @ self._vectors(rows[:1])[0]
            rows = [
                rows[0],
                *(
                    row
                    for row, cosine in zip(rows[1:], cosines, strict=True)
                    if cosine >= tuning.SYNONYM_SIMILARITY
                ),
            ]
        return [lexicon.entries[row].term for row in rows]
