"""Seeds that follow from labelled data, so that anyone who has the data gets the same ones."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from quality_scores import Row

_SEEDS = 10
_POLAR_SEEDS = {"positive": 6, "negative": 4}
_DRAWN_SEEDS = 5


def commonest_terms(gold: Iterable[Row]) -> dict[str, list[str] | dict[str, list[str]]]:
    """Return as seeds the commonest terms of each label in `gold`. A term goes to its commonest label.

    TARGET becomes ASPECT, and OPINION becomes SUBJECTIVE, whose seeds have a polarity if the gold has.
    """
    counts = Counter(
        (row["text"][span["start"] : span["end"]].lower(), span.get("polarity") or span["label"])
        for row in gold
        for span in row["spans"]
    )
    ranked, taken = defaultdict(list), set()
    for (term, kind), _ in counts.most_common():
        if term not in taken:
            taken.add(term)
            ranked[kind].append(term)
    polar = {sign: ranked.pop(sign)[:most] for sign, most in _POLAR_SEEDS.items() if sign in ranked}
    ranked.pop("neutral", None)
    names = {"TARGET": "ASPECT", "OPINION": "SUBJECTIVE"}
    seeds = {names.get(label, label): terms[:_SEEDS] for label, terms in ranked.items()}
    return {**seeds, "SUBJECTIVE": polar} if polar else {**seeds}


def drawn_terms(listed: Sequence[Row], draw: int) -> dict[str, list[str]]:
    """Draw five seeds for each fine category, from the first ten `listed` terms that are in it alone."""
    members = defaultdict(list)
    for row in listed:
        if len(categories := row["yes"].split()) == 1:
            members[categories[0]].append(row["term"])
    return {
        name: random.Random(draw).sample(members[name][:_SEEDS], _DRAWN_SEEDS) for name in sorted(members)
    }
