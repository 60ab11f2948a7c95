"""Add a corpus's opinions of every form to a lexicon's general opinion label."""

from dataclasses import replace

import numpy as np

from ..lexicon.lexicon import BY_CONTEXT, EXPRESSION, POLARITIES, Entry, Lexicon
from ..text.spelling import plain_words
from .survey import Expressions

_FAINT = 0.2  # the lowest score that is worth keeping


def with_expressions(lexicon: Lexicon, expressions: Expressions) -> Lexicon:
    """Return `lexicon` with an entry for each of `expressions` that neither it nor the user has placed."""
    if (label := lexicon.general_opinion_label) is None:
        return lexicon
    key, seeds, entries = lexicon.spelling.key, lexicon.labels[label], list(lexicon.entries)
    opinion_words = {key(entry.term) for entry in lexicon.trusted(label)}
    rejected = set(map(key, seeds.reject))
    said = dict.fromkeys(seeds.positive, "positive") | dict.fromkeys(seeds.negative, "negative")
    decided = {key(term): polarity for term, polarity in (said | dict(seeds.polarities)).items()}
    columns = (each.tolist() for each in (expressions.shares.round(4), expressions.signs, expressions.counts))
    for text, score, sign, count in zip(expressions.texts, *columns, strict=True):
        rows, polarity = lexicon.rows(text), decided.get(key(text), POLARITIES[sign])
        own = [row for row in rows if entries[row].label == label]
        if score < _FAINT or key(text) in rejected or set(lexicon.trusted_rows(text)) - set(own):
            continue
        if not own and opinion_words.isdisjoint(map(key, plain_words(text))):
            entries.append(Entry(label, text, score, count, BY_CONTEXT, polarity, EXPRESSION))
        elif not own:  # the tagger will mark the opinion word that it holds
            continue
        elif (entry := entries[own[0]]).score < lexicon.threshold <= score:
            entries[own[0]] = entry._replace(score=score, round=BY_CONTEXT, polarity=polarity)
        elif entry.is_given and " " in text:  # only its contexts show a phrase's polarity
            entries[own[0]] = entry._replace(polarity=polarity)
    labels = list(lexicon.labels)
    order = sorted(
        range(len(entries)), key=lambda row: (labels.index(entries[row].label), -entries[row].score)
    )
    vectors = lexicon.vectors
    if vectors is not None:
        vectors = np.pad(vectors, ((0, len(entries) - len(vectors)), (0, 0)))[order]
    return replace(lexicon, entries=[entries[row] for row in order], vectors=vectors)
