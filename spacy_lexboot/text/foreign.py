"""Notice reviews that are in another language, by their stop words and their script."""

import ast
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ..errors import logger
from ..io.printing import agreeing, counted
from ..io.reviews import Review
from .shards import Shard
from .spelling import ungarbled

# The languages that are told by their stop words. Any other is noticed only if its script differs.
_RIVALS = "ca cs da de en es fi fr hr hu id it nb nl pl pt ro ru sv tl tr uk".split()
# Hindi and Urdu are often typed in Latin letters, for which spaCy has no list.
_ROMANISED = frozenset(
    """aap aur bahut bhi hai hain ho hota ka kabhi kar karo karte ke ki ko koi kuch kya lekin liye mein mera
    mujhe nahi nahin nhi pe raha rahe sab sabse se tha ye yah yeh""".split()
)
# The links of borrowed names, such as "chili con carne". However many a list has, they are not enough.
_BORROWED = frozenset("al alla au aux con da de del della des di du el en et la le".split())
_WORD = re.compile(r"[^\W\d_]+")
# Most reviews are settled by their opening: so many characters with so many stop words that no rival has.
_OPENINGS = ((80, 2), (300, 4))
_READ = 1000  # characters that are read of the other reviews
_FEWEST = 3  # distinct stop words of one other language
_LEAST_SHARE = 0.2  # of a review's distinct words that they must be
_LEAD = 2  # and how many times as many as those that only the expected language has
_NATIVE_SHARE = 0.35  # of a shard's tokens in a review: with more stop words, it needs no closer look


@cache
def stop_words(lang: str) -> frozenset[str]:
    """Return spaCy's stop words for the language `lang`, if it has any, less the single Latin letters."""
    path = files("spacy").joinpath("lang", lang, "stop_words.py")
    if not path.is_file():
        return frozenset()
    # Importing the lists would compile each language's tokenizer rules, which takes seconds in all.
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    words = {word for text in texts for word in text.lower().split() if word.isalpha()}
    return frozenset(word for word in words if len(word) > 1 or not word.isascii())


@cache
def _languages_by_word() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for lang in _RIVALS:
        for word in stop_words(lang):
            languages[word].append(lang)
    return dict(languages)


@cache
def _telling_words(lang: str) -> frozenset[str]:
    by_word = _languages_by_word()
    return frozenset(word for word in stop_words(lang) if by_word.get(word, [lang]) == [lang])


def likeliest_language(words: Iterable[str]) -> str | None:
    """Return the code of the language that has the most of `words` as stop words, or None if none has any."""
    by_word = _languages_by_word()
    votes = Counter(lang for word in words for lang in by_word.get(word, ()))
    return max(sorted(votes), key=votes.__getitem__, default=None)


def is_foreign(text: str, lang: str) -> bool:
    """Return whether `text` is clearly in another language than `lang`.

    That takes positive evidence, so a list, a terse note or a very short review is not.
    """
    telling = _telling_words(lang)
    for characters, enough in _OPENINGS:
        if len(telling.intersection(text[:characters].lower().split())) >= enough:
            return False
    if not (own := stop_words(lang)):
        return False
    text = ungarbled(text[:_READ])  # or any script would look like accented Latin letters
    written = _WORD.findall(text.lower())
    if not text.isascii() and _has_latin_script(lang):
        letters = "".join(written)
        if sum(not _is_latin(letter) for letter in letters) > max(len(letters) / 2, _FEWEST):
            return True
    words = set(written)
    others = words - own
    for theirs in (stop_words(likeliest_language(others) or lang), _ROMANISED):
        against, native = len(others & theirs), len((words & own) - theirs)
        if others & theirs <= _BORROWED:
            continue
        if against >= max(_FEWEST, _LEAST_SHARE * len(words)) and against > _LEAD * native:
            return True
    return False


@cache
def _is_latin(letter: str) -> bool:
    """Styled letters, such as the bold ones of Unicode's mathematics, count as what they show."""
    return unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "").startswith("LATIN")


@cache
def _has_latin_script(lang: str) -> bool:
    return sum(_is_latin(word[0]) for word in stop_words(lang)) > len(stop_words(lang)) / 2


def foreign_documents(shard: Shard, lang: str) -> NDArray:
    """Return a mask, shape (documents,), of the documents of `shard` that are not in the language `lang`."""
    own = stop_words(lang)
    is_own = np.array([string.lower() in own for string in shard.strings], bool)
    bounds = np.concatenate([[0], shard.lengths.cumsum()])
    counts = np.diff(is_own[shard.tokens].nonzero()[0].searchsorted(bounds))
    foreign = np.zeros(len(counts), bool)
    for number in (counts < _NATIVE_SHARE * shard.lengths).nonzero()[0].tolist():
        part = slice(bounds[number], min(bounds[number + 1], bounds[number] + _READ))
        tokens = zip(shard.tokens[part].tolist(), shard.spaces[part].tolist(), strict=True)
        foreign[number] = is_foreign("".join([shard.strings[t] + " " * space for t, space in tokens]), lang)
    return foreign


def noticing_foreign(reviews: Iterable[Review], lang: str | None) -> Iterator[Review]:
    """Yield all the `reviews`, and then warn once if some were not in the language `lang`."""
    total = foreign = 0
    for review in reviews:
        total += 1
        foreign += is_foreign(review.text, lang or "xx")
        yield review
    if foreign:
        seem, them = agreeing(foreign, "seems", "seem"), agreeing(foreign, "it", "them")
        logger.warning(
            f"{foreign:,} of the {counted(total, 'review')} {seem} not to be in the model's language "
            f"({lang}), so it will miss much in {them}."
        )
