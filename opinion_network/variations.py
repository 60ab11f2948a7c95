"""Vary the short examples, so that the network learns each construction and not its words."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from examples import MARK

from spacy_lexboot.text.dictionary import ADJECTIVE, ending_of, is_listed, shape_of

Line = tuple[str, str]  # a group, and marked text

# In these constructions, a word of the other polarity turns the verdict and still makes sense.
_REVERSIBLE = frozenset(
    """contraction filler sense-verb distant negative-subject false-negation scope attachment run-on label
    slash""".split()
)
_JOINS = (" ", " ", ", ", " but ", " and ", ". ", ". ", "\\n", " - ")
_OPPOSITE = {"+": "-", "-": "+"}


def vary(lines: list[Line], sources: list[Line], times: int) -> Iterator[Line]:
    """Yield `times` variations of each of `lines`, with adjectives and targets from `sources`.

    A third of them are joined to another, often with no punctuation.
    """
    draw = random.Random(0)
    marks = [mark for _, text in sources for mark in MARK.finditer(text)]
    targets, signs = [mark[1] for mark in marks if mark[1]], _adjective_signs(marks)
    adjectives = {sign: [word for word in signs if signs[word] == sign] for sign in _OPPOSITE}

    def varied(group: str, text: str, shift: int) -> str:
        def swap(part: re.Match[str]) -> str:
            if not (mark := MARK.fullmatch(part[0])):
                return draw.choice(adjectives[signs[part[0]]]) if part[0] in signs else part[0]
            if mark[1]:
                return f"[{draw.choice([mark[1], draw.choice(targets)])}|{int(mark[2]) + shift}]"
            *before, word = mark[3].split(" ")
            verdict, numbers = mark[4], [str(int(number) + shift) for number in mark[5].split(",") if number]
            if sign := signs.get(word.lower()):
                if group in _REVERSIBLE and verdict != "0" and "too" not in before and draw.random() < 0.4:
                    sign, verdict = _OPPOSITE[sign], _OPPOSITE[verdict]
                word = draw.choice(adjectives[sign])
            return f"{{{' '.join([*before, word])}|{verdict}{','.join(numbers)}}}"

        return (
            text
            if group in ("description", "scalar") and not shift
            else re.sub(f"{MARK.pattern}|\\w+", swap, text)
        )

    plain = [line for line in lines if line[0] not in ("description", "scalar", "question", "conditional")]
    for group, text in lines * times:
        text = varied(group, text, 0)
        if draw.random() < 1 / 3:
            join = draw.choice(_JOINS) if text[-1] != "?" else " "
            text = text.rstrip(".") + join + varied(*draw.choice(plain), 10)
        yield group, text


def _adjective_signs(marks: list[re.Match[str]]) -> dict[str, str]:
    """The adjectives that are an opinion by themselves, always of one polarity, and are no comparative."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in marks:
        if (word := (mark[3] or "").lower()).isalpha() and is_listed(word, ADJECTIVE):
            seen[word][mark[4]] += 1
    return {
        word: sign
        for word, counts in sorted(seen.items())
        for sign, count in counts.most_common(1)
        if sign != "0"
        and count >= 0.7 * counts.total()
        and count >= 2
        and ending_of(shape_of(word)) != "comparative"
    }
