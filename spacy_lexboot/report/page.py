"""The report: one HTML file that holds its data, its style and its script."""

import base64
import hashlib
import html
from collections import defaultdict
from itertools import count, cycle
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from spacy import displacy

from ..lexicon.lexicon import Entry, Lexicon
from ..refine.explanation import patterns_behind
from ..tagging.rows import TaggedRow
from .rankings import rankings
from .survey import Survey

_FILES = Path(__file__).with_name("page_files")
_SCRIPTS = ("elements.js", "decisions.js", "table.js", "plot.js", "report.js")
_COLORS = ("#e8890c", "#2f8fdd", "#a05fd8", "#1fa584", "#dd5a8f", "#8c9a1b", "#b0703f", "#6675e0")
_MARK = '<mark class="entity" style="--label: {bg}">{text}<small>{label}</small></mark>'
_LONGEST_REVIEW = 3000  # characters that are shown of one
_COLUMNS = {
    "terms": [*Entry._fields[1:], "examples", "patterns", "positive", "negative"],
    "patterns": ["pattern", "score", "members", "terms", "frequency"],
}


def render_report(title: str, lexicon: Lexicon, survey: Survey) -> str:
    """Render the report as HTML.

    Args:
        title: The page's title.
        lexicon: The lexicon to show.
        survey: The examples and opinion counts that some reviews gave for it.
    """
    colors = dict(zip(lexicon.labels, cycle(_COLORS)))
    script = '"use strict";\n' + "\n".join(map(_source, _SCRIPTS))
    facts = [f"{len(lexicon):,} terms"]
    if "reviews" in lexicon.meta:
        facts.append(f"learned from {lexicon.meta['reviews']:,} reviews")
    if survey.reviews and survey.reviews != lexicon.meta.get("reviews"):
        facts.append(f"examples and opinions from {survey.reviews:,}")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_source("report.html")).render(
        title=title,
        subtitle=" · ".join(facts),
        style=_source("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=_data(lexicon, survey, colors),
        rankings=rankings(lexicon, survey.said),
        reviews=[(number, _highlighted(text, row, colors)) for number, text, row in survey.shown],
    )


def _source(name: str) -> str:
    return (_FILES / name).read_text("utf-8")


def _data(lexicon: Lexicon, survey: Survey, colors: dict[str, str]) -> dict[str, Any]:
    pattern_numbers: dict[str, int] = defaultdict(count().__next__)
    rows: dict[str, dict[str, list[Any]]] = {label: {"terms": [], "patterns": []} for label in lexicon.labels}
    behind = patterns_behind(lexicon, lexicon.entries)
    for row, (entry, patterns) in enumerate(zip(lexicon.entries, behind, strict=True)):
        numbers = [pattern_numbers[text] for text, _, weight in patterns if weight > 0]
        rows[entry.label]["terms"].append(
            [*entry[1:], survey.examples[row], numbers, *survey.opinions(entry)]
        )
    for pattern in lexicon.patterns:
        rows[pattern.label]["patterns"].append(pattern[1:])
    labels = [
        {
            "name": label,
            "color": colors[label],
            "opinion": label in lexicon.opinion_labels,
            "trusted": len(lexicon.trusted(label)),
            "rows": rows[label],
        }
        for label in lexicon.labels
    ]
    # The browser keeps decisions under this name, which learning again from the same corpus leaves as it is.
    subject = sorted(lexicon.labels), lexicon.meta.get("reviews"), lexicon.meta.get("tokens")
    store = hashlib.sha256(ascii(subject).encode()).hexdigest()[:12]
    return {
        "store": store,
        "cut": lexicon.threshold,
        "columns": _COLUMNS,
        "labels": labels,
        "patterns": [*pattern_numbers],
    }


def _highlighted(text: str, row: TaggedRow, colors: dict[str, str]) -> str:
    """displaCy escapes a review's text, but not a label."""
    signs = {"positive": " +", "negative": " &minus;"}
    ents = [
        {
            "start": span["start"],
            "end": span["end"],
            "label": html.escape(span["label"]) + signs.get(span.get("polarity"), ""),
            "params": {"bg": colors[span["label"]]},
        }
        for span in row["spans"]
        if span["end"] <= _LONGEST_REVIEW
    ]
    parsed = {"text": text[:_LONGEST_REVIEW] + "…" * (len(text) > _LONGEST_REVIEW), "ents": ents}
    return displacy.render(parsed, style="ent", manual=True, jupyter=False, options={"template": _MARK})
