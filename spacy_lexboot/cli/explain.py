"""`lexboot explain`."""

from typing import Annotated

from typer import Argument

from ..errors import LexbootError
from . import options
from .console import say, say_table


def explain(
    model: options.Model,
    term: Annotated[str, Argument(metavar="TERM", help="A word, or a phrase in quotes.")],
    reviews: options.ExampleReviews = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    n_process: options.Processes = -1,
) -> None:
    """Show why a term has its label and score, or why it is not in the lexicon."""
    from ..io.reviews import NO_RATINGS, read_reviews
    from ..limits import check_term_length
    from ..pipeline.hosts import load_model
    from ..refine.explanation import explain_term
    from ..refine.usage import show_usage
    from ..tagging.rows import RowTagger
    from ..text.spelling import plain
    from ..workers import Workers

    check_term_length(term, "TERM")
    term = " ".join(term.split())
    if not plain(term):
        raise LexbootError("TERM is empty. Give a word, or a phrase in quotes.")
    for path in reviews or ():
        if path.name.isalpha() and str(path) == path.name and not path.exists():
            raise LexbootError(f'{path} does not exist. If it is part of the term, write "{term} {path}".')
    rows = read_reviews(reviews, text_field, NO_RATINGS) if reviews else None
    workers = Workers(n_process)
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    parts = list(explain_term(tagger.lexicon, term, tagger.cut))
    if rows:
        parts += show_usage(term, rows, RowTagger(nlp, tagger), workers)
    for part in parts:
        if isinstance(part, str):
            say(part)
        else:
            say()
            say_table(part)
