"""Seed words for each label, from a YAML or JSON file or from Python, checked by one set of rules."""

import difflib
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from .. import limits
from ..errors import LexbootError
from ..io.decoding import read_text, without_surrogates
from ..io.formats.rows import listed
from ..text.classes import UNITS
from ..text.spelling import Spelling, plain

_UNIT_SPELLINGS = {
    "noun": re.compile(r"(noun|nominal|n)(phrase|chunk)?s?|nps?"),
    "adjective": re.compile(r"(adjective|adjectival|adj)(phrase)?s?|adjp"),
    "verb": re.compile(r"(verb|v)(phrase)?s?|vps?"),
}
NARROW, BROAD = "narrow", "broad"
_SEED_KEYS = ("seeds", "positive", "negative")
SETTINGS = (*_SEED_KEYS, "reject", "unit", "breadth")
_LOST_AFTER, _LOST_WHOLE = re.compile(r"[ ,]*#\d"), re.compile(r" *[#&]\w")
_TAG = re.compile(r"!\w")
_LIST_MARK = re.compile(r";|(?<!\d),|,(?!\d)")
_EXAMPLE = "DISH: [pizza, sushi]"


@dataclass(frozen=True)
class LabelSeeds:
    """What the user says about one label.

    Attributes:
        seeds: All its seeds, the positive and negative ones included.
        positive: The seeds that are positive opinion words.
        negative: The seeds that are negative opinion words.
        reject: Terms that must never get the label.
        unit: "noun", "adjective" or "verb", or None to infer it.
        accepted: Terms that a decision accepted.
        rejected_patterns: Patterns that a decision rejected.
        polarities: The polarities that decisions set, by term.
        breadth: NARROW, BROAD or a number of common terms, or None to infer it from the seeds.
    """

    seeds: tuple[str, ...]
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    unit: str | None = None
    # Only decisions fill these three, never a seeds file.
    accepted: tuple[str, ...] = ()
    rejected_patterns: tuple[str, ...] = ()
    polarities: Mapping[str, str] = field(default_factory=dict, hash=False)
    breadth: str | int | None = None


Seeds = dict[str, LabelSeeds]


class _Placed(str):
    """Text that remembers its file and line, for messages."""

    place: str
    is_quoted: bool


class _WordLoader(yaml.BaseLoader):
    """Reads every scalar as text, so that `no`, `on` and `1664` are words, and refuses a repeated key."""

    source = ""

    def construct_scalar(self, node: Any) -> _Placed:
        # JSON writes an emoji as two escapes, which YAML leaves apart.
        text = _Placed(node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        text.place = f"{self.source}, line {node.start_mark.line + 1}"
        text.is_quoted = node.style in ("'", '"')
        # YAML takes "#1" for a comment, "!spicy" for a tag and "&more" for an anchor, and drops each.
        written, start, end = node.start_mark.buffer, node.start_mark.pointer, node.end_mark.pointer
        is_lost = (_LOST_AFTER if text else _LOST_WHOLE).match(written, end if text else start)
        if not node.style and (is_lost or _TAG.match(written, start)):
            raise LexbootError(
                f"{text.place}: YAML drops what starts with #, ! or &. Put quotes round a seed that has such "
                "a word, or a space after the # of a comment."
            )
        return text

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        lines: dict[str, int] = {}
        for key, value in node.value:
            if key.value in lines:
                raise LexbootError(
                    f"{self.construct_scalar(key).place}: {key.value!r} is given twice "
                    f"(first on line {lines[key.value]}). Merge the two entries."
                )
            lines[key.value] = key.start_mark.line + 1
            if value.value in ("null", "Null", "NULL", "~") and not value.style:
                mapping[key.value] = None
            is_dashed_list = isinstance(value, yaml.SequenceNode) and not value.flow_style
            for item in value.value if is_dashed_list else [value]:
                self._refuse_joined_lines(item)
        return mapping

    def _refuse_joined_lines(self, node: Any) -> None:
        """YAML would silently make one long seed of lines that lack their dash or are indented wrongly."""
        if not isinstance(node, yaml.ScalarNode) or node.style in ("'", '"'):
            return
        lines = node.end_mark.line - node.start_mark.line
        if lines > (2 if node.style else 0):  # | and > start a line early, and end a line late
            raise LexbootError(
                f"{self.construct_scalar(node).place}: this seed runs on into the next line. "
                "Start each seed's line with a dash and a space, all indented alike."
            )


def read_seeds(path: Path | str) -> Seeds:
    """Read and check the seeds file at `path`, which is YAML or JSON."""
    limit = limits.MAX_SEEDS_FILE_CHARACTERS
    text = read_text(Path(path), limit + 1)
    if len(text) > limit:
        raise limits.past_limit(str(path), "the file is over {} characters", limit, "Is it the seeds file?")
    try:
        loader = _WordLoader(_tidied(text))
        loader.source = str(path)
        content = loader.get_single_data()
    except yaml.MarkedYAMLError as error:
        # An open bracket or quote is noticed only later, so the line where it opens is of more use.
        opened = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
        mark = (error.context_mark if opened else None) or error.problem_mark
        raise LexbootError(
            f"{path}, line {mark.line + 1 if mark else 1}: not valid YAML ({error.problem}). Write each "
            f"label as in `{_EXAMPLE}`, and put quotes round a seed that holds punctuation."
        ) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise LexbootError(f"{path} is not a seeds file. Write YAML text, as in `{_EXAMPLE}`.") from error
    return _parse(content, str(path))


def _tidied(text: str) -> str:
    """Undo what editors and pasting do to YAML, keeping the line numbers."""
    text = re.sub(r"(?m)^```\w*$", "", text.replace("\xa0", " "))
    indents = re.findall(r"(?m)^[ \t]+(?=[^\s#])", text)
    # Among lines indented by spaces, a tab's depth is ambiguous, so YAML is left to reject it.
    mixed = {" ", "\t"} <= set("".join(indents)) and not text.lstrip().startswith("{")
    return text if mixed else text.expandtabs(4)


def parse_seeds(seeds: Mapping[str, Any]) -> Seeds:
    """Check `seeds` given in Python. Each label maps to a list, one string, a mapping or a `LabelSeeds`."""
    return _parse(seeds, "seeds")


def as_seeds(seeds: Mapping[str, Any] | str | os.PathLike[str]) -> Seeds:
    """Read and check `seeds`, which is a file's path or a mapping as `parse_seeds` takes it."""
    return read_seeds(Path(seeds)) if isinstance(seeds, str | os.PathLike) else parse_seeds(seeds)


def check_distinct(seeds: Seeds, spelling: Spelling) -> None:
    """Refuse seeds that contradict each other once a method's spelling has made two of them one term.

    This cannot be checked when the seeds are read: "pizzas" is "pizza", but "sweets" is not the adjective
    "sweet", and the published methods keep plurals apart.

    Args:
        seeds: The seeds, with each label's unit settled.
        spelling: The spelling that the method learned.
    """
    owners: dict[tuple[int, str | None], tuple[str, str]] = {}
    for label, given in seeds.items():
        for first, second, clash in _contradictions(
            given.seeds, given.reject, given.positive, given.negative
        ):
            spelt = dict(zip(spelling.keys(first).tolist(), first, strict=True))
            for key, term in zip(spelling.keys(second).tolist(), second, strict=True):
                if key in spelt:
                    raise LexbootError(
                        f"{spelt[key]!r} and {term!r} are one term, which is both {clash} under {label}. "
                        "Keep one of the two."
                    )
        for key, term in zip(spelling.keys(given.seeds).tolist(), given.seeds, strict=True):
            owner, other = owners.setdefault((key, given.unit), (label, term))
            if owner != label:
                raise LexbootError(
                    f"The seeds {other!r} and {term!r} are one term, which is under both "
                    f"{owner} and {label}. Keep it under one label."
                )


def _contradictions(seeds: Any, reject: Any, positive: Any, negative: Any) -> list[tuple[Any, Any, str]]:
    return [(positive, negative, "positive and negative"), (seeds, reject, "a seed and rejected")]


def _parse(content: object, source: str) -> Seeds:
    if not isinstance(content, Mapping) or not content:
        raise LexbootError(f"{source}: no labels found. Map each label to its seeds, as in `{_EXAMPLE}`.")
    parsed: Seeds = {}
    owners: dict[str, tuple[str, str]] = {}
    for name, entry in content.items():
        place = _place(name, source)
        label = _word(name, place)
        if not label:
            raise LexbootError(f"{place}: a label has no name. Write it as in `{_EXAMPLE}`.")
        if label in parsed:
            raise LexbootError(f"{place}: the label {label!r} is given twice. Merge the two entries.")
        if label in SETTINGS and isinstance(name, _Placed):
            raise LexbootError(f"{place}: {label!r} is a setting, not a label. Indent it under its label.")
        if len(parsed) == limits.MAX_LABELS:
            what = f"there are {len(content):,} labels, over {{}}"
            raise limits.past_limit(place, what, limits.MAX_LABELS, "Merge labels, or learn two models.")
        parsed[label] = _parse_label(label, entry, place, owners)
    return parsed


def _parse_label(label: str, entry: object, place: str, owners: dict[str, tuple[str, str]]) -> LabelSeeds:
    """`owners` maps the plain form of each seed so far to its label and place, and is added to."""
    base = entry if isinstance(entry, LabelSeeds) else LabelSeeds(())
    settings = _settings(label, entry, place)
    unit = _unit(settings.pop("unit", None), place)
    breadth = _breadth(settings.pop("breadth", None), place)
    lists = {key: _terms(value, place) for key, value in settings.items()}
    seeds: dict[str, tuple[str, str]] = {}
    for key, terms in lists.items():
        if key in _SEED_KEYS:
            for form, term in terms.items():
                seeds.setdefault(form, term)
    positive, negative, reject = (lists.get(key, {}) for key in ("positive", "negative", "reject"))

    if not seeds:
        raise LexbootError(f"{place}: the label {label} has no seeds. Give it some, as in `{_EXAMPLE}`.")
    if len(seeds) > limits.MAX_SEEDS_PER_LABEL:
        what = f"a label has {len(seeds):,} seeds, over {{}}"
        raise limits.past_limit(place, what, limits.MAX_SEEDS_PER_LABEL, "Ten frequent words are enough.")
    for first, second, clash in _contradictions(seeds, reject, positive, negative):
        for form, (word, where) in second.items():
            if form in first:
                raise LexbootError(f"{where}: {word!r} is both {clash} under {label}. Keep one of the two.")
    for form, (word, where) in seeds.items():
        owner, first_place = owners.setdefault(form, (label, where))
        if owner != label:
            earlier = "" if first_place == where else f" ({first_place})"
            raise LexbootError(
                f"{where}: the seed {word!r} is under both {owner}{earlier} and {label}. "
                "Keep it under one label."
            )

    def words(forms: Iterable[str], spellings: Mapping[str, tuple[str, str]] = seeds) -> tuple[str, ...]:
        return tuple(spellings[form][0] for form in forms)

    return replace(
        base,
        seeds=words(seeds),
        positive=words(positive),
        negative=words(negative),
        reject=words(reject, reject),
        unit=unit,
        breadth=breadth,
    )


def _settings(label: str, entry: object, place: str) -> dict[str, object]:
    if isinstance(entry, LabelSeeds):
        return {key: getattr(entry, key) for key in SETTINGS}
    if not isinstance(entry, Mapping):
        return {"seeds": entry}
    settings: dict[str, object] = {}
    for name, value in entry.items():
        key = str(name).strip().lower()
        if key in settings:
            raise LexbootError(f"{_place(name, place)}: {key!r} is given twice under {label}. Merge the two.")
        if key not in SETTINGS:
            guess = "".join(
                f" Did you mean {near!r}?" for near in difflib.get_close_matches(key, SETTINGS, n=1)
            )
            raise LexbootError(
                f"{_place(name, place)}: unknown key {str(name)!r} under {label}.{guess} "
                f"The keys are {', '.join(SETTINGS)}."
            )
        settings[key] = value
    return settings


def _terms(value: object, place: str) -> dict[str, tuple[str, str]]:
    """Each distinct term by its plain form, with its first spelling and its place."""
    items: Iterable[object]
    if isinstance(value, Set):
        items = sorted(value, key=str)  # a set's own order changes from run to run
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = value
    elif isinstance(value, str) and not getattr(value, "is_quoted", False):
        items, place = _LIST_MARK.split(value), _place(value, place)  # a list without its brackets
    else:
        items = [value]
    terms: dict[str, tuple[str, str]] = {}
    for item in items:
        where = _place(item, place)
        word = _word(item, where)
        if isinstance(item, _Placed) and not item.is_quoted and _LIST_MARK.search(word):
            raise LexbootError(
                f"{where}: {word!r} looks like several seeds. Give each its own line, or put quotes round it."
            )
        if form := plain(word):
            terms.setdefault(form, (word, where))
    return terms


def _word(value: object, place: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, str | numbers.Integral):
        raise LexbootError(
            f"{place}: expected a word or phrase, but found a {type(value).__name__}. List the words as in "
            f"`{_EXAMPLE}`, and put quotes round one that holds a colon or brackets."
        )
    word = " ".join(without_surrogates(str(value)).replace("\0", " ").split())
    limits.check_term_length(word, place)
    # A word processor curls the quotes round a word, and YAML then takes them for part of it.
    if len(word) > 2 and word[0] + word[-1] in ("\u201c\u201d", "\u2018\u2019"):
        return _word(word[1:-1], place)
    return word


def _unit(value: object, place: str) -> str | None:
    if value is None or value == "":
        return None
    letters = re.sub(r"[\W_]", "", plain(value)) if isinstance(value, str) else ""
    for unit, spellings in _UNIT_SPELLINGS.items():
        if spellings.fullmatch(letters):
            return unit
    given = repr(str(value)) if isinstance(value, str) else f"(a {type(value).__name__})"
    raise LexbootError(f"{_place(value, place)}: unknown unit {given}. The units are {', '.join(UNITS)}.")


def _breadth(value: object, place: str) -> str | int | None:
    if value is None or value == "":
        return None
    text = str(value).strip().lower() if isinstance(value, str | numbers.Integral) else ""
    if re.fullmatch("[1-9][0-9]{0,8}", text):
        return int(text)
    if text in (NARROW, BROAD, "wide"):
        return NARROW if text == NARROW else BROAD
    raise LexbootError(
        f"{_place(value, place)}: unknown breadth {listed([str(value)])}. "
        f"Write {NARROW}, {BROAD}, or about how many common words the label holds."
    )


def _place(value: object, default: str) -> str:
    """Where a value stands in its file: a list or mapping stands where its first entry does."""
    if isinstance(value, list | dict) and value:
        value = next(iter(value))
    return value.place if isinstance(value, _Placed) else default
