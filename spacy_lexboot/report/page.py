"""The report: one HTML file that holds its data, its style and its script."""

import base64
import hashlib
from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from jinja2 import Environment, StrictUndefined

from ..lexicon.lexicon import Lexicon
from ..summary.details import ranks_within
from ..summary.findings import Findings
from .examples import ExampleFinder
from .findings_data import FindingsData
from .lexicon_data import lexicon_data, model_data
from .quotes import MOST_EXAMPLES, Quotes, choose_opinions, choose_reviews

_FILES = Path(__file__).with_name("page_files")
_SCRIPTS = """elements decision_file decisions quotes correction drawer charts ranking findings
    table columns plot patterns editor keys page""".split()


def render_report(
    title: str,
    lexicon: Lexicon,
    findings: Findings | None = None,
    examples: ExampleFinder | None = None,
    command: str = "lexboot learn REVIEWS --output MODEL_DIR",
) -> bytes:
    """Render the report as HTML.

    Args:
        title: The page's title.
        lexicon: The lexicon to show.
        findings: What some reviews say, by theme. Without them, the page is only the lexicon's editor.
        examples: The scanner that looked at those reviews for the terms of `lexicon`.
        command: The command to which the page tells the user to give their decisions.
    """
    parts: dict[str, Any] = {"model": model_data(lexicon), "findings": None, "quotes": None}
    shown: dict[int, list[int]] = {}
    said: dict[tuple[str, int], tuple[int, int]] = {}
    if findings and examples:
        figures = FindingsData(findings)
        parts["findings"], said = figures.data, figures.said
        parts["quotes"], shown = _quote_data(findings, figures, examples, lexicon)
    parts["lexicon"] = lexicon_data(lexicon, shown, said)
    script = '"use strict";\n' + "\n".join(_source(f"{name}.js") for name in _SCRIPTS)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.from_string(_source("report.html")).render(
        title=title,
        command=command,
        style="".join(map(_source, ("page.css", "findings.css", "editor.css"))),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no "<", nothing in a review can end its script element.
        parts={
            name: msgspec.json.encode(data).decode().replace("<", "\\u003c") for name, data in parts.items()
        },
    )
    return page.encode(errors="replace")


def _source(name: str) -> str:
    return (_FILES / name).read_text("utf-8")


def _quote_data(
    findings: Findings, figures: FindingsData, examples: ExampleFinder, lexicon: Lexicon
) -> tuple[dict[str, Any], dict[int, list[int]]]:
    """The quotes, and the numbers of those that show each entry."""
    reviews, remarks, mentions = findings.reviews, findings.lines.remarks, examples.found
    # Every term gets one example before any gets two, and the commoner ones come first.
    frequencies = np.array([entry.frequency for entry in lexicon.entries])[mentions[:, 0]]
    mentions = mentions[np.lexsort((-frequencies, ranks_within(mentions[:, 0])))[:MOST_EXAMPLES]]
    wanted = (
        choose_opinions(findings, figures.terms, figures.splits),
        mentions[:, 1:4],
        choose_reviews(findings),
    )
    quotes = Quotes(findings, np.concatenate(wanted))
    opinions, own, whole = np.split(np.array(quotes.numbers, int), np.cumsum(list(map(len, wanted[:2]))))
    shown: dict[int, list[int]] = defaultdict(list)
    for row, number in zip(mentions[:, 0].tolist(), own.tolist(), strict=True):
        shown[row].append(number)

    def about(review: int) -> list[Any]:
        days = reviews.dates[review] if reviews.dates else None
        date = "" if not days else days[0] if days[0] == days[1] else f"{days[0]} to {days[1]}"
        return [reviews.ratings.item(review), date, *(split.item(review) for split in figures.splits)]

    labels = {label: number for number, label in enumerate(lexicon.labels)}
    return {
        "passages": quotes.passages,
        "opinions": list(dict.fromkeys(opinions.tolist())),
        "whole": whole.tolist(),
        "reviews": {review: about(review) for review, *_ in quotes.passages},
        "terms": [
            [
                labels.get(label, -1),
                term,
                findings.lines.term_lines.item(at),
                figures.terms.term_lines.item(at),
                term in lexicon,
            ]
            for at in quotes.terms
            for label, term in [remarks.terms[at]]
        ],
    }, shown
