"""Write a corpus several times as large, whose vocabulary grows as a real one's does.

python benchmarks/enlarge.py REVIEWS COPIES OUTPUT.jsonl
"""

import json
import random
import sys
from pathlib import Path

from spacy_lexboot.io.reviews import read_reviews


def varied(text: str, draw: random.Random) -> str:
    """With two words swapped, so that it is no duplicate, and now and then a letter changed."""
    words = text.split(" ")
    first, second = draw.randrange(len(words)), draw.randrange(len(words))
    words[first], words[second] = words[second], words[first]
    if len(word := words[first]) > 4:
        place = draw.randrange(1, len(word))
        words[first] = word[:place] + draw.choice("aeioulnrst") + word[place + 1 :]
    return " ".join(words)


def enlarge(reviews: Path, copies: int, output: Path) -> None:
    draw = random.Random(0)
    with output.open("w") as file:
        for copy in range(copies):
            for review in read_reviews([reviews]):
                text = varied(review.text, draw) if copy else review.text
                print(json.dumps({"text": text, "stars": review.rating}), file=file)


if __name__ == "__main__":
    enlarge(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
