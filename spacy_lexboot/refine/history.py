"""Add new decisions to those that the previous model keeps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import logger
from ..io.formats.records import Records
from ..io.printing import first_few
from ..lexicon.decision_files import read_decisions
from ..lexicon.decisions import ACCEPT, FORGET, REJECT, Decision, History, settled
from ..lexicon.lexicon import POLARITIES, Lexicon
from ..lexicon.seeds import Seeds
from ..text.spelling import Spelling

_SHOWN = 8


def gather_decisions(
    sources: Sequence[Path | Records], seeds: Seeds, previous: Lexicon | None, fresh: bool, spelling: Spelling
) -> tuple[History, list[str]]:
    """Merge new decisions with the previous model's. Returns the history, and lines for the user about it.

    Args:
        sources: The tables of new decisions, oldest first.
        seeds: The seeds, whose new terms overrule earlier decisions.
        previous: The lexicon that is being replaced, if any.
        fresh: Drop the previous lexicon's decisions.
        spelling: Which spellings a decision covers.
    """
    history, notes = History() if fresh else History.of(previous), []
    if overruled := history.follow_seeds(seeds, spelling):
        notes.append(f"The seeds file now overrules the earlier decisions on: {_texts(overruled)}")
    if history.decisions:
        notes.append(
            f"Decisions kept from the previous model: {_counted(history.decisions)}. `fresh=True` drops them."
        )
    if absent := sorted({decision.label for decision in history.decisions} - set(seeds)):
        notes.append(f"  Those on {', '.join(absent)} wait until the seeds have that label again.")
    had = set(history.decisions)
    for source in sources:
        decisions, warnings = read_decisions(source, seeds, previous, history)
        for warning in warnings:
            logger.warning("%s: %s.", source, warning)
        notes.append(
            f"Decisions {f'in {source}' if isinstance(source, Path) else 'given'}: {_counted(decisions)}."
        )
        if previous is not None:
            _point_out_slips([d for d in decisions if d not in had and d.label in previous.labels], previous)
        history.decisions = settled([*history.decisions, *decisions], spelling)
    return history, notes


def _point_out_slips(decisions: list[Decision], previous: Lexicon) -> None:
    patterns = {pattern[:2] for pattern in previous.patterns}
    if odd := [d for d in decisions if d.is_pattern and d.verdict == REJECT and d[:2] not in patterns]:
        logger.warning(
            "Check the spelling, as the model does not list the rejected patterns: %s", _texts(odd)
        )
    if odd := [d for d in decisions if d.verdict in POLARITIES and d.label not in previous.opinion_labels]:
        logger.warning("A polarity does nothing under a label that holds no opinion words: %s", _texts(odd))


def _texts(decisions: Iterable[Decision]) -> str:
    return first_few((decision.text for decision in decisions), _SHOWN)


def _counted(decisions: Iterable[Decision]) -> str:
    names = {ACCEPT: "accepted", REJECT: "rejected", FORGET: "forgotten"}
    counts = Counter(
        ("on patterns" if d.is_pattern else "on polarity" if d.verdict in POLARITIES else names[d.verdict])
        for d in decisions
    )
    return ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())) or "none"
