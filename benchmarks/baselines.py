"""The simplest tools that do part of the tagger's job, as commands with JSON Lines in and out.

python benchmarks/baselines.py lookup REVIEWS OUTPUT.jsonl TERMS.json
python benchmarks/baselines.py vader REVIEWS OUTPUT.jsonl

`lookup` finds a list of (label, term) pairs as whole words. `vader` scores each sentence.
"""

import gzip
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path


def lookup(terms: str) -> Callable[[str], dict]:
    from ahocorasick_rs import AhoCorasick, MatchKind

    labels, words = zip(*json.loads(Path(terms).read_text()), strict=True)
    find = AhoCorasick(words, matchkind=MatchKind.LeftmostLongest).find_matches_as_indexes

    def tag(text: str) -> dict:
        spans = [
            {"start": start, "end": end, "text": text[start:end], "label": labels[term]}
            for term, start, end in find(text.lower())
            if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
        ]
        return {"spans": spans}

    return tag


def vader() -> Callable[[str], dict]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    score, sentences = SentimentIntensityAnalyzer().polarity_scores, re.compile(r"(?<=[.!?])\s+|\n+").split
    return lambda text: {"sentiments": [score(sentence)["compound"] for sentence in sentences(text)]}


def main(tool: str, reviews: str, output: str, *arguments: str) -> None:
    tag = {"lookup": lookup, "vader": vader}[tool](*arguments)
    with (
        (gzip.open if reviews.endswith(".gz") else open)(reviews, "rb") as lines,
        Path(output).open("w") as file,
    ):
        for row in map(json.loads, lines):
            print(json.dumps(row | tag(row["text"])), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 3 else sys.exit(__doc__)
