"""What `lexboot learn` does with decisions, and says of the changes since the previous model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import LexbootError
from ..lexicon.decision_files import read_decisions
from ..lexicon.decisions import ACCEPT, FORGET, REJECT, Decision, History, settled
from ..lexicon.lexicon import Entry, Lexicon
from ..lexicon.seeds import Seeds
from ..lexicon.storage import lexicon_from_bytes
from ..opinions.signs import POLARITIES
from ..pipeline.hosts import MODEL_MARKER, load_model
from ..text.spelling import Spelling
from .console import logger, say

_SHOWN = 8


def previous_lexicon(named: Path | None, output: Path, fresh: bool) -> Lexicon | None:
    if named:
        return load_model(named)[1].lexicon
    if not (output / MODEL_MARKER).is_file():
        return None
    try:
        return lexicon_from_bytes((output / MODEL_MARKER).read_bytes())
    except LexbootError as error:
        if fresh:
            return None
        raise LexbootError(
            f"Cannot read the decisions that {output} may hold. {error} To replace it, add --fresh."
        ) from None


def spelling_for(previous: Lexicon | None, merges_plurals: bool) -> Spelling:
    """Which terms the method will take for one, as nearly as can be known before it has read the corpus."""
    if merges_plurals and previous and previous.spelling.lemmas:
        return previous.spelling
    return Spelling(english=merges_plurals)


def gather_decisions(
    files: Sequence[str], seeds: Seeds, previous: Lexicon | None, fresh: bool, spelling: Spelling
) -> History:
    """The previous model's decisions and then the files', with a line on each."""
    history = History() if fresh else History.of(previous)
    if overruled := history.follow_seeds(seeds, spelling):
        say(f"The seeds file now overrules the earlier decisions on: {_listed(d.text for d in overruled)}")
    if history.decisions:
        say(f"Decisions kept from the previous model: {_counted(history.decisions)}. --fresh drops them.")
    if absent := sorted({decision.label for decision in history.decisions} - set(seeds)):
        say(f"  Those on {', '.join(absent)} wait until the seeds have that label again.")
    had = set(history.decisions)
    for path in files:
        decisions, notes = read_decisions(path, seeds, previous, history)
        for note in notes:
            logger.warning("%s: %s.", path, note)
        say(f"Decisions in {path}: {_counted(decisions)}.")
        if previous:
            _point_out_slips([d for d in decisions if d not in had and d.label in previous.labels], previous)
        history.decisions = settled([*history.decisions, *decisions], spelling)
    return history


def _point_out_slips(decisions: list[Decision], previous: Lexicon) -> None:
    patterns = {pattern[:2] for pattern in previous.patterns}
    if odd := [d.text for d in decisions if d.is_pattern and d.verdict == REJECT and d[:2] not in patterns]:
        logger.warning(
            "Check the spelling, as the model does not list the rejected patterns: %s", _listed(odd)
        )
    if odd := [
        d.text for d in decisions if d.verdict in POLARITIES and d.label not in previous.opinion_labels
    ]:
        logger.warning("A polarity does nothing under a label that holds no opinion words: %s", _listed(odd))


def _counted(decisions: Iterable[Decision]) -> str:
    names = {ACCEPT: "accepted", REJECT: "rejected", FORGET: "forgotten"}
    counts = Counter(
        ("on patterns" if d.is_pattern else "on polarity" if d.verdict in POLARITIES else names[d.verdict])
        for d in decisions
    )
    return ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())) or "none"


def _listed(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    more = f", and {len(distinct) - _SHOWN:,} more" if len(distinct) > _SHOWN else ""
    return ", ".join(distinct[:_SHOWN]) + more


def describe_changes(previous: Lexicon, lexicon: Lexicon) -> None:
    """The trusted terms that came and went, commonest first, with the user's own apart from the rest."""
    key = lexicon.spelling.key
    lines = []
    for label in {**lexicon.labels, **previous.labels}:
        old, new = (
            {key(entry.term): entry for entry in sorted(model.trusted(label), key=_commonest_first)}
            for model in (previous, lexicon)
        )
        rejected = set(map(key, lexicon.labels[label].reject)) if label in lexicon.labels else set()
        came = [entry for found, entry in new.items() if found not in old]
        went = {found: entry.term for found, entry in old.items() if found not in new}
        changes = {
            "added by you": [entry.term for entry in came if entry.origin != "learned"],
            "removed by you": [term for found, term in went.items() if found in rejected],
            "came in": [entry.term for entry in came if entry.origin == "learned"],
            "dropped out": [term for found, term in went.items() if found not in rejected],
            "changed polarity": [
                f"{entry.term} ({entry.polarity or 'neutral'})"
                for found, entry in new.items()
                if found in old and old[found].polarity != entry.polarity
            ],
        }
        if any(changes.values()):
            lines.append(f"  {label}: from {len(old):,} terms to {len(new):,}")
            lines += [
                f"    {len(terms):,} {what}: {_listed(terms)}" for what, terms in changes.items() if terms
            ]
    say("Changes since the previous model:" if lines else "No term has changed since the previous model.")
    for line in lines:
        say(line)


def _commonest_first(entry: Entry) -> int:
    return -entry.frequency
