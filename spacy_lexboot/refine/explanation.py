"""Say why a term has its label and score, or why it has none, from the model alone."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import numpy as np

from ..io.table_writer import Table
from ..lexicon.lexicon import BY_CONTEXT, ENTRY_UNITS, Entry, Lexicon
from ..opinions.valence import valence_of
from ..text.classes import UNITS
from ..text.english import FUNCTION_WORDS
from ..text.keys import KeyTable, unit_keys
from ..text.mentions import LONGEST_PHRASE
from ..text.patterns import pattern_texts
from ..text.spelling import plain, plain_words

_SHOWN = 5
_ORIGINS = {
    "seed": "It is a seed.",
    "accepted": "A decision accepted it.",
    "plain": "It is a plain word of praise or blame, from which a label of opinions starts.",
    "known": "It is in a list of known terms.",
}


def explain_term(lexicon: Lexicon, term: str) -> Iterator[str | Table]:
    """Yield lines and tables that say why `term` is in `lexicon`, or why it is not."""
    key = lexicon.spelling.key
    rows = sorted(lexicon.rows(term), key=lambda row: -lexicon.entries[row].score)
    rejecting = [label for label, given in lexicon.labels.items() if key(term) in map(key, given.reject)]
    for label in rejecting:
        yield f"{term} is rejected for {label}, by the seeds file or a decision: it never gets that label."
    rows = [row for row in rows if lexicon.entries[row].label not in rejecting]
    if not rows and not rejecting:
        yield f"{term} is not in the lexicon."
        yield from _why_absent(lexicon, term)
    for number, row in enumerate(rows):
        if number or rejecting:
            yield ""
        yield from _standing(lexicon, row)
        for table in _grounds(lexicon, row):
            yield from ("", table) if table.rows else ()


def _standing(lexicon: Lexicon, row: int) -> Iterator[str]:
    entry = lexicon.entries[row]
    name = f"{entry.term} ({entry.unit})"
    rank = sum(other.label == entry.label for other in lexicon.entries[: row + 1])
    if entry.score >= lexicon.threshold:
        size = len(lexicon.trusted(entry.label))
        yield f"{name}: {entry.label}, score {entry.score:.3f}, rank {rank:,} of {size:,}."
        yield _ORIGINS.get(entry.origin, f"It was learned in round {entry.round}.")
    else:
        yield f"{name} is not in the lexicon: its score is under the cut of {lexicon.threshold:g}."
        yield f"Its likeliest label is {entry.label}, with score {entry.score:.3f} and rank {rank:,}."
        yield "To add it, accept it in a decision or make it a seed."
    yield f"Mentions in the corpus: {entry.frequency:,}."
    if entry.round == BY_CONTEXT and entry.label == lexicon.general_opinion_label:
        yield "Its score is about the share of its mentions that read as an opinion in their context."
    if entry.variants:
        yield f"Other spellings: {', '.join(entry.variants)}."
    if entry.polarity:
        yield f"Polarity: {entry.polarity}."
        yield from _polarity_grounds(lexicon, entry)


def _polarity_grounds(lexicon: Lexicon, entry: Entry) -> Iterator[str]:
    key, seeds = lexicon.spelling.key, lexicon.labels[entry.label]
    if key(entry.term) in map(key, (*seeds.positive, *seeds.negative, *seeds.polarities)):
        yield "You gave it that polarity."
    if lexicon.spelling.english and (valence := valence_of(plain(entry.term))):
        yield f"In general English it is {'positive' if valence > 0 else 'negative'}."
    if lexicon.leanings:
        for value in lexicon.leanings.values[lexicon.leanings.keys == key(entry.term)].tolist():
            side = "above" if value > 0 else "below"
            yield f"Reviews with it are rated {abs(value):.1f} standard deviations {side} the average."
    for head, polarity in sorted(lexicon.target_polarities.get(entry.term, {}).items())[:_SHOWN]:
        yield f"About {head}, it is {polarity}."


def _grounds(lexicon: Lexicon, row: int) -> Iterator[Table]:
    entry = lexicon.entries[row]
    if lexicon.evidence is None:  # the published methods record patterns by label only
        best = [(p.text, p.score, p.members) for p in lexicon.patterns if p.label == entry.label]
        yield Table((f"Best patterns of all {entry.label} terms", "score", "terms"), best[:_SHOWN])
    [found] = patterns_behind(lexicon, [entry])
    yield Table((f"Patterns for {entry.label}", "mentions", "log odds"), [p for p in found if p[2] > 0])
    yield Table(("Patterns against", "mentions", "log odds"), [p for p in found if p[2] < 0])
    near = list(lexicon.neighbours(row))
    seeds = [(e.term, e.label, cosine) for e, cosine in near if e.origin in ("seed", "accepted")]
    own = [seed for seed in seeds if seed[1] == entry.label][:3]
    rivals = [seed for seed in seeds if seed[1] != entry.label][:2]
    yield Table(("Nearest seeds", "label", "cosine"), own + rivals)
    others = [(e, cosine) for e, cosine in near if e.origin == "learned"][:_SHOWN]
    labelled = [(e.term, e.label if e.score >= lexicon.threshold else "none", cosine) for e, cosine in others]
    yield Table(("Nearest other terms", "label", "cosine"), labelled)


def patterns_behind(lexicon: Lexicon, entries: Sequence[Entry]) -> Iterator[list[tuple[str, int, float]]]:
    """Yield the most informative patterns of each of `entries`, which belong to `lexicon`.

    Each pattern is its text, the term's mentions in it, and the log odds that it adds to the term's label.
    The list is empty where the lexicon has no evidence.
    """
    evidence, model = lexicon.evidence, lexicon.mentions
    if evidence is None or model is None:
        yield from ([] for _ in entries)
        return
    keys = lexicon.spelling.keys(entry.term for entry in entries)
    units = np.array([ENTRY_UNITS.index(entry.unit) for entry in entries], np.int64)
    rows = KeyTable(evidence.terms).find(unit_keys(keys, units))
    patterns = np.where(rows[:, None] >= 0, evidence.patterns[rows], -1)
    texts = pattern_texts(model.patterns, model.words)
    weights = dict(zip(lexicon.labels, model.weights.T.tolist(), strict=True))
    for entry, own, counts in zip(entries, patterns.tolist(), evidence.counts[rows].tolist(), strict=True):
        yield [(texts[p], n, weights[entry.label][p]) for p, n in zip(own, counts, strict=True) if p >= 0]


def _why_absent(lexicon: Lexicon, term: str) -> Iterator[str]:
    def trusted(words: list[str]) -> Entry | None:
        return next((lexicon.entries[row] for row in lexicon.trusted_rows(" ".join(words))), None)

    words, classes = plain_words(term), lexicon.word_classes
    units = sorted({entry.unit for entry in lexicon.entries} & set(UNITS))
    opener = trusted(words[:1])
    if all(word in FUNCTION_WORDS or not any(map(str.isalpha, word)) for word in words):
        yield "Function words, numbers and punctuation are never learned."
    elif len(words) > LONGEST_PHRASE:
        yield f"A learned phrase has at most {LONGEST_PHRASE} words."
    elif opener and opener.label in lexicon.opinion_labels and opener.unit == "adjective":
        yield f"It starts with the opinion word {opener.term}, and those are trimmed from phrases."
    elif classes and not any(classes.allows(words[-1], UNITS.index(unit)) for unit in units):
        yield f"The labels hold only {'s and '.join(units)}s, and {words[-1]} is not one."
    elif lexicon.mentions is None:
        yield "This method keeps only the terms that it chose. It was no candidate, or others scored higher."
    else:
        yield "It was no candidate: the corpus has it too rarely or never, or only inside longer phrases."
    if part := next(filter(None, (trusted(words[start:]) for start in range(1, len(words)))), None):
        yield f"Its ending is there: {part.term}, {part.label}, score {part.score:.3f}."
    form, terms = plain(term), [entry.term for entry in lexicon]
    if longer := [other for other in terms if f" {form} " in f" {other} "][:_SHOWN]:
        yield f"Terms that hold it: {', '.join(longer)}."
    if close := get_close_matches(form, sorted(set(terms) - set(longer)), cutoff=0.8):
        yield f"Terms spelt like it: {', '.join(close)}."
