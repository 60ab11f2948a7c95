"""`lexboot suggest`."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import LexbootError
from . import options
from .console import say, say_table

if TYPE_CHECKING:
    from ..io.reviews import Review
    from ..lexicon.lexicon import Lexicon
    from ..refine.seed_groups import Theme

_GROUPS, _QUESTIONS = 20, 50
_SEEDS, _SPARES = 10, 10  # of each group


def suggest(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="[MODEL_DIR] [REVIEWS...]", help="Reviews, or a model and any reviews for examples."
        ),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="The seeds file, or the table of questions, to write."),
    ] = None,
    count: Annotated[
        int | None,
        Option(metavar="N", min=1, help=f"How many groups ({_GROUPS}) or questions ({_QUESTIONS})."),
    ] = None,
    label: Annotated[
        list[str] | None, Option(metavar="NAME", help="With a model: ask only about this label. Repeatable.")
    ] = None,
    base: options.Base = None,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
) -> None:
    """From reviews, suggest seeds. From a model, list the terms most worth a decision."""
    from spacy.util import is_package

    from ..io.atomic import atomic_file
    from ..io.reviews import NO_RATINGS, read_reviews
    from ..pipeline.corpora import ReviewFiles
    from ..pipeline.hosts import learning_needs, load_base, load_model

    models = [p for p in sources if (p / "config.cfg").is_file() or (not p.exists() and is_package(str(p)))]
    is_model = bool(models)
    if models not in ([], sources[:1]):
        raise LexbootError("Give one model, and give it first: lexboot suggest MODEL_DIR [REVIEWS...].")
    if label and not is_model:
        raise LexbootError("--label needs a model. Give a folder that `lexboot learn` wrote.")
    lexicon = load_model(sources[0])[1].lexicon if is_model else None
    if output and output.is_file() and not (lexicon and _is_spent(output, lexicon)):
        raise LexbootError(f"{output} exists, and may hold your work. Remove it, or choose another output.")
    with ExitStack() as stack:
        draft = stack.enter_context(atomic_file(output, [*sources, base])) if output else None
        if lexicon:
            reviews = read_reviews(sources[1:], text_field, NO_RATINGS) if sources[1:] else None
            table = _ask(lexicon, count or _QUESTIONS, label or [], reviews, draft)
        else:
            from ..refine.seed_groups import find_themes
            from ..workers import Workers

            files = ReviewFiles(tuple(sources), text_field, rating_field)
            nlp = load_base(base or next((manifest.base for manifest in files.manifests()), None))
            corpus = files.corpus(nlp, learning_needs(None, nlp.lang), Workers(n_process))
            table = _offer(find_themes(corpus, count or _GROUPS), draft)
    if str(output) != "-":
        say_table(table)
    if output is None:
        advice = f"Add --output {'questions.tsv' if lexicon else 'seeds.yml'} for a file to edit."
    elif lexicon:
        advice = f"Answer in the column 'decision' of {output}, and give it to `lexboot learn --decisions`."
    else:
        advice = f"Edit {output}: keep, merge and rename its groups. Then give it to `lexboot learn --seeds`."
    say(advice, err=True)


def _is_spent(path: Path, lexicon: "Lexicon") -> bool:
    """Whether this is a table of decisions, all of which the model has already."""
    from ..lexicon.decision_files import read_decisions
    from ..lexicon.decisions import History

    with suppress(LexbootError):
        return set(read_decisions(path, lexicon.labels).decisions) <= set(History.of(lexicon).decisions)
    return False


def _ask(
    lexicon: "Lexicon", count: int, labels: list[str], reviews: Iterable["Review"] | None, draft: Path | None
) -> list[tuple[object, ...]]:
    from ..lexicon.exports import write_tsv
    from ..refine.questions import questions
    from ..refine.usage import first_examples

    for label in labels:
        if label not in lexicon.labels:
            raise LexbootError(
                f"The model has no label {label!r}. Its labels are {', '.join(lexicon.labels)}."
            )
    asked = questions(lexicon, count, labels)
    table: list[tuple[object, ...]] = [
        (e.label, e.term, "in" if e.score >= lexicon.threshold else "out", e.frequency, ", ".join(likes))
        for e, likes in asked
    ]
    columns = ["label", "term", "now", "frequency", "like it"]
    if reviews is not None and asked:
        examples = first_examples(lexicon.spelling, [question.entry for question in asked], reviews)
        table = [(*row, example) for row, example in zip(table, examples, strict=True)]
        columns.append("example")
    if draft:
        with draft.open("w", encoding="utf-8", newline="") as file:
            write_tsv(file, (*columns[:2], "decision", *columns[2:]), ((*r[:2], "", *r[2:]) for r in table))
    shown = 5 if draft else None  # sentences make a terminal's lines too long
    return [row[:shown] for row in (tuple(columns), *table)]


def _offer(themes: list["Theme"], draft: Path | None) -> list[tuple[object, ...]]:
    """Each group is named for its first term, and the file can be learned from as it stands."""
    import yaml

    from ..text.spelling import plain

    if not themes:
        raise LexbootError("These reviews are too few to show groups of terms. Give a hundred or more.")
    lines = [
        "# Each group is a label, with its seeds. Delete the groups that you do not need, merge those that",
        "# belong together, and rename them. Remove any seed that does not fit. Ten a label are enough.",
    ]
    table: list[tuple[object, ...]] = [("group", "mentions", "terms")]
    seen: set[str] = set()
    for unit, all_terms, mentions in themes:
        if not (terms := [term for term in all_terms if plain(term) not in seen]):
            continue
        seen.update(map(plain, terms))
        name = plain(terms[0]).upper().replace(" ", "_")
        entry = yaml.safe_dump(
            {name: terms[:_SEEDS]}, default_flow_style=None, allow_unicode=True, width=1000
        )
        spares = f", and also: {', '.join(terms[_SEEDS : _SEEDS + _SPARES])}" if terms[_SEEDS:] else ""
        lines += ["", f"# {unit.capitalize()}s{spares}", entry.rstrip()]
        table.append((name, f"{mentions:,}", ", ".join(terms[:_SEEDS])))
    if draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return table
