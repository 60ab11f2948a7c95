"""What a sample shows of each topic: how much it matters, and whether it is a fault or the whole product."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ... import tuning
from ...lexicon.lexicon import Lexicon
from ...methods.default.frequencies import general_shares
from ...opinions.plain_words import liking_verbs, plain_signs
from ...opinions.valence import valence_of
from ...text.dictionary import VERB, is_unlisted, lemma_of, shape_of
from ..figures import rating_direction
from ..remarks import Remarks
from .general import VAGUE, WHOLES
from .topics import Topics

FEWEST_OPINIONS = 3  # on a topic, or by a word, for it to have a place in a theme


class TopicEvidence:
    """The evidence on each topic. Unless it says otherwise, an array has shape (topics,).

    Args:
        topics: The sample's topics.
        ratings: Each review's rating or NaN.
        remarks: What the tagger found in the sample.
        lexicon: The tagger's lexicon.

    Attributes:
        nouns: The rows in the lexicon of each topic's nouns, commonest first.
        link_topics: The topic of each link's target, shape (links,).
        link_terms: The term of each link's opinion.
        term_weights: How much is said with or about each of the remarks' terms, shape (terms,).
        weights: How much is said of each topic that is a thing or a fault. It is 0 for any other.
        is_fault: Whether to mention it at all is to complain, as with "crash" or "refund".
        is_whole: Whether it stands for the product as a whole.
        is_bare: Whether it is often all that a review judges, and with a plain word, as in "Great service!"
    """

    def __init__(self, topics: Topics, ratings: NDArray, remarks: Remarks, lexicon: Lexicon) -> None:
        self._topics, self._remarks, self._lexicon = topics, remarks, lexicon
        said = remarks.judgements
        judged, is_link = topics.term_topics[remarks.span_terms[said.spans]], said.spans != said.opinions
        self.link_topics, self.link_terms = judged[is_link], remarks.span_terms[said.opinions[is_link]]
        self.nouns = self._find_nouns()
        has_noun = np.isin(np.arange(len(topics)), list(self.nouns))
        has_noun[self.find(VAGUE.get(topics.lang, ()))] = False

        as_thing, as_opinion = (topics.totals(judged, own) for own in (is_link, ~is_link))
        mentions = topics.in_reviews.sum(axis=0)
        # A fault is an event that the tagger reads as a complaint at least now and then.
        complaints = topics.totals(judged, ~is_link & (said.signs < 0))
        is_event = has_noun & (as_opinion > as_thing)
        is_event &= complaints >= np.maximum(FEWEST_OPINIONS, tuning.FAULT_SHARE * mentions)
        unhappy, is_unhappy = self._unhappy_reviews(ratings)
        self.is_fault = self._particular(is_event & is_unhappy)

        own_weights = np.where(said.signs < 0, tuning.COMPLAINT_WEIGHT, 1)
        self.term_weights = np.bincount(remarks.span_terms[said.spans], own_weights, len(remarks.terms))
        is_thing = has_noun & (as_thing > as_opinion) & (as_thing >= FEWEST_OPINIONS)
        weights = topics.totals(judged, own_weights) * is_thing
        self.weights = np.where(self.is_fault, tuning.COMPLAINT_WEIGHT * unhappy, weights)
        self.is_whole = self._wholes() & ~self.is_fault
        link_reviews, plain = remarks.span_reviews[said.spans[is_link]], plain_signs(topics.lang)
        is_plain = np.array([term in plain for _, term in remarks.terms], bool)[self.link_terms]
        is_alone = np.bincount(link_reviews)[link_reviews] == 1
        self.is_bare = self._share_of_links(is_plain & is_alone) >= tuning.WHOLE_ALONE

    def find(self, words: Iterable[str]) -> list[int]:
        """Return the topics of those `words` that the sample has."""
        return [topic for topic in map(self._topics.find, words) if topic >= 0]

    def name(self, topic: int) -> str:
        """Return the commonest noun of a `topic`."""
        return self._lexicon.entries[self.nouns[topic][0]].term

    def _find_nouns(self) -> dict[int, list[int]]:
        lexicon, nouns = self._lexicon, defaultdict(list)
        for row in sorted(range(len(lexicon.entries)), key=lambda row: -lexicon.entries[row].frequency):
            entry = lexicon.entries[row]
            is_thing = entry.unit == "noun" and entry.label not in lexicon.opinion_labels
            if is_thing and (topic := self._topics.find(entry.term.lower())) >= 0:
                nouns[topic].append(row)
        return dict(nouns)

    def _unhappy_reviews(self, ratings: NDArray) -> tuple[NDArray, NDArray]:
        """How many unhappy reviews mention each topic, and a mask of the topics that few other reviews do.

        A review is unhappy if its rating is under the middle of the scale or, with no ratings, if it
        complains more than it praises.
        """
        tones = self._remarks.tones(len(ratings))
        ratings, is_known = ratings * rating_direction(ratings, tones), np.isfinite(ratings)
        if len(np.unique(ratings[is_known])) > 1:
            is_unhappy = ratings < np.nanquantile(ratings, [0.05, 0.95]).mean()  # a stray rating is no end
        else:
            is_unhappy, is_known = tones < 0, tones != 0
        unhappy, known = (self._topics.in_reviews.T @ mask.astype(float) for mask in (is_unhappy, is_known))
        usual = unhappy.sum() / max(known.sum(), 1)  # where most is said in anger, a word must stand out
        return unhappy, unhappy / (known + FEWEST_OPINIONS) >= max(
            tuning.FAULT_UNHAPPY, usual + (1 - usual) / 3
        )

    def _particular(self, wanted: NDArray) -> NDArray:
        """Those `wanted` topics that are the domain's: not common anywhere, nor blame such as "disgrace"."""
        topics, found = self._topics, wanted.copy()
        for topic in wanted.nonzero()[0].tolist():
            shares, forms = general_shares(topics.lang), topics.forms[topic]
            general = np.exp([shares.get(form, -np.inf) for form in forms]).sum()
            is_blame = valence_of(max(forms, key=forms.__getitem__)) <= tuning.BLAME_VALENCE
            found[topic] = forms.total() / topics.tokens >= tuning.FAULT_KEYNESS * general and not is_blame
        return found

    def _share_of_links(self, which: NDArray) -> NDArray:
        totals = self._topics.totals
        return totals(self.link_topics, which) / (totals(self.link_topics) + FEWEST_OPINIONS)

    def _wholes(self) -> NDArray:
        lang, terms = self._topics.lang, [term for _, term in self._remarks.terms]
        is_first = self.weights == self.weights.max()  # which is likely to be the whole, so needs less proof
        is_whole = self._topics.after_this >= tuning.WHOLE_AFTER_THIS / np.where(is_first, 4, 1)
        is_whole[self.find(WHOLES.get(lang, ()))] = True
        # A brand is in no dictionary, much is said of it, and it is loved or recommended.
        verbs = set(liking_verbs(lang))
        is_liking = np.array([(lemma_of(term, VERB) or term) in verbs for term in terms], bool)[
            self.link_terms
        ]
        is_liked = (self._share_of_links(is_liking) >= tuning.BRAND_LIKING) & (
            self.weights > tuning.BRAND_SHARE * self.weights.sum()
        )
        for topic in is_liked.nonzero()[0].tolist() if lang == "en" else ():
            is_whole[topic] |= all(is_unlisted(shape_of(word)) for word in self.name(topic).split())
        return is_whole
