"""The Python API: `learn`, `load` and `Model`. Each command of the command line is one call of these."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
lazy from pandas import DataFrame

from .errors import LexbootError, require_at_least
from .evaluation.scores import score_model, score_printout, score_table
from .io.atomic import atomic_folder
from .io.outputs import OutputPath, is_printed, open_output, output_format, paths_among
from .io.printing import Printout, counted
from .io.reviews import NO_RATINGS, Review, TextField, read_reviews
from .io.table_writer import TABLE_FORMATS, Table, write_table
from .learning import Recipe, Run, check_nothing_lost, choose_method, recipe_of, stored_lexicon, users_work
from .lexicon.decision_files import decision_sources
from .lexicon.decisions import ACCEPT, REJECT
from .lexicon.exports import (
    decision_table,
    export_formats,
    lexicon_json,
    pattern_table,
    ruler_patterns,
    term_table,
)
from .lexicon.known import with_known_terms
from .lexicon.known_lists import collect_known_terms, known_paths
from .lexicon.lexicon import Lexicon
from .lexicon.seeds import as_seeds, parse_seeds
from .lexicon.storage import fingerprint
from .limits import check_term_length
from .methods.configs import import_code
from .methods.method import Method
from .pipeline.bootstrapper import GivenSeeds
from .pipeline.corpora import ReviewSource
from .pipeline.hosts import Base, load_model, main_tagger, make_model, row_tagger
from .pipeline.names import LEXICON_FILE, MODEL_MARKER
from .refine.changes import Change, describe_changes, describe_labels, find_changes
from .refine.explanation import explain_term
from .refine.questions import is_spent, question_table
from .refine.usage import show_usage
from .scheduling import open_workers
from .summary.filters import Where, parse_conditions
from .summary.findings import choose_themes, gather_findings, with_groups
from .summary.groups import read_groups
from .summary.printout import describe_summary
from .summary.rows import Listing, Summary
from .summary.selection import Selection, select_reviews
from .summary.views import summary_format, summary_json, summary_table
from .tagging.annotator import Annotator
from .tagging.mention_table import mention_frame, mention_rows
from .tagging.rows import tag_reviews
from .tagging.tagged_files import tagged_format, write_tagged
from .tagging.training_data import check_dev, write_training_data
from .text.foreign import noticing_foreign
from .text.spelling import plain
from .workers import Workers
lazy from .report.examples import ExampleFinder
lazy from .report.page import render_report

_QUESTIONS = 50
_OR_DROP = "Or choose another folder, or add `fresh=True` to drop them."


class Model:
    """A learned pipeline, and every job that can be done with it.

    These arguments mean the same in every method:

    - `reviews`: a DataFrame; strings, dicts or Docs; or the paths of files, folders or a preprocessed corpus.
    - `text_field`, `rating_field`: the fields that hold the text and the rating, where they are not obvious.
      Several text fields, such as a title and a body, are read together.
    - `encoding`: the encoding of the reviews' files, in place of the one that is detected.
    - `threshold`: the lowest score to keep for this call, in place of the model's.
    - `known`: your own terms for this call, as `add` takes them.
    - `groups`: named groups of terms that are each counted as one: a mapping, a DataFrame or a file.
    - `by`: the fields whose values are segments, such as a shop.
    - `date_field`, `period`: the field of the date, and week, month, quarter or year. Either one splits the
      reviews by time, and the other is then chosen to suit them.
    - `day_first`: whether 03/04/2026 has the day first, where no date of the field shows it.
    - `where`: conditions on the reviews to keep, such as "stars<=2", or a mapping of fields to values.
    - `scheduler`: the address of a Dask scheduler, whose cluster then does the work.
    - `output`: a file to write, or "-" for standard output. Its name gives its format, and .gz gzips it. A
      method that returns a DataFrame returns the command's message instead when it writes a file.
    - `n_process`: how many processes to use, or -1 for all cores. The result is the same for any number.

    Args:
        nlp: A pipeline that has a `lexicon_tagger` with a lexicon.
        path: The folder or package that it came from, which no output may overwrite.
    """

    def __init__(self, nlp: Language, path: OutputPath | None = None) -> None:
        self.nlp = nlp
        self.tagger = main_tagger(nlp)
        self.path = None if path is None else Path(path)
        self._recipe: Recipe | None = None
        self._previous: Lexicon | None = None
        self._notes: list[str] = []
        self._work = users_work(self.tagger.lexicon)  # all that it has held, which saving may replace

    def __repr__(self) -> str:
        return repr(self.lexicon).replace("Lexicon", "Model", 1)

    def _repr_html_(self) -> str:
        return self.lexicon._repr_html_()

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon, at the model's threshold."""
        return self.tagger.annotator.lexicon

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels, in the order of the seeds."""
        return self.tagger.labels

    @property
    def threshold(self) -> float:
        """The lowest score that any job keeps. It is saved with the model. Set None for the learned one."""
        return self.lexicon.threshold

    @threshold.setter
    def threshold(self, threshold: float | None) -> None:
        self._annotator(threshold)  # which refuses a bad value
        self.tagger.threshold = threshold = None if threshold is None else float(threshold)
        self.nlp.get_pipe_config(self.tagger.name)["threshold"] = threshold

    def terms(self, label: str | None = None, *, threshold: float | None = None) -> DataFrame:
        """The terms of one label or of all, best first, with the columns of `export`."""
        self.lexicon.check_labels([label] if label else [])
        return term_table(self._annotator(threshold).lexicon, label).frame()

    def patterns(self, label: str | None = None) -> DataFrame:
        """The extraction patterns of one label or of all, best first."""
        self.lexicon.check_labels([label] if label else [])
        return pattern_table(self.lexicon, label).frame()

    def decisions(self) -> DataFrame:
        """The decisions that the model keeps."""
        return decision_table(self.lexicon).frame()

    def changes(self) -> DataFrame:
        """Every term that came, went or changed its polarity when the model last learned."""
        return self._change_table().frame()

    def describe(self) -> Printout:
        """What `lexboot learn` prints: each label's size, breadth and terms, and the latest changes."""
        changes = () if self._previous is None else describe_changes(self._previous, self.lexicon)
        return Printout.of([*self._notes, *describe_labels(self.lexicon), *changes])

    def tag(
        self,
        reviews: Any,
        *,
        output: OutputPath | None = None,
        format: str | None = None,
        dev: OutputPath | None = None,
        known: Any = None,
        threshold: float | None = None,
        opinions: bool | None = None,
        text_field: TextField = None,
        encoding: str | None = None,
        rating_field: str | None = None,
        n_process: int = 1,
        scheduler: str | None = None,
    ) -> DataFrame | Printout:
        """Tag reviews. It returns a row for each mention: its review's columns, and then its own.

        Args:
            format: The format, if the output's name shows none: jsonl, json, spacy or a table's.
            dev: With the format spacy, a second file, which takes one review in ten as a dev set.
            opinions: Whether to link opinions to their targets. By default, as the model does.
        """
        rows = self._read(reviews, text_field, rating_field or NO_RATINGS, encoding)
        tagger = row_tagger(self.nlp, self._annotator(threshold, known, opinions))
        check_dev(dev, output, format)
        if output is None:
            if format:
                raise LexbootError("`format=...` is for a file. Add `output=...`.")
            with open_workers(n_process, scheduler) as workers:
                batches = tag_reviews(rows, tagger, workers, mention_rows)
                return mention_frame((batch for _, batch in batches), reviews)
        format = tagged_format(format, output)
        with (
            self._open(output, reviews, *known_paths(known)) as file,
            self._open(dev, reviews) as dev_file,
            open_workers(n_process, scheduler) as workers,
        ):
            if format == "spacy":
                return write_training_data(rows, tagger, workers, file, dev_file)
            total = write_tagged(rows, tagger, workers, file, format, for_excel=not is_printed(output))
        return Printout(f"Tagged {counted(total, 'review')}.")

    def summarize(
        self,
        reviews: Any,
        *,
        output: OutputPath | None = None,
        format: str | None = None,
        themes: bool = False,
        groups: Any = None,
        near: float | None = None,
        heads: bool = False,
        by: str | Iterable[str] | None = None,
        date_field: str | None = None,
        period: str | None = None,
        by_month: str | None = None,
        day_first: bool | None = None,
        where: Where = None,
        label: str | Iterable[str] | None = None,
        sort: str | None = None,
        top: int | None = None,
        known: Any = None,
        threshold: float | None = None,
        text_field: TextField = None,
        rating_field: str | None = None,
        encoding: str | None = None,
        n_process: int = 1,
        scheduler: str | None = None,
    ) -> DataFrame | Printout:
        """Say how many reviews praise and complain of each term or theme, and what that costs in stars.

        Args:
            format: csv, tsv, xlsx, parquet or json for a file, or "table" for the short text of the command.
            themes: List themes in place of terms: the `groups`, or else ones drafted from the reviews.
            near: A fixed cosine at which other terms join a group. With 1, none do.
            heads: Roll terms up by their head word.
            by_month: A date field by whose month to split the reviews, with differences from month to month.
            label: The labels to show.
            sort: The column to sort by. By default, harm for themes and mentions for terms.
            top: The most rows to show of each label.
        """
        format = summary_format(format, output)
        if near is not None and not 0 <= near <= 1:
            raise LexbootError(f"`near=...` is {near}: give a number from 0 to 1.")
        if by_month and (date_field or period):
            raise LexbootError("Give `by_month=...`, or else `date_field=...` and `period=...`.")
        require_at_least(1, top=1 if top is None else top)
        dates = (by_month, "month") if by_month else (date_field, period)
        selection = Selection(several(by), *dates, day_first, parse_conditions(where))
        listing = Listing(themes, several(label), sort, top, differences=bool(by_month))
        named = None if groups is None else read_groups(groups)
        tagger = row_tagger(self.nlp, self._annotator(threshold, known))
        about = {"model": fingerprint(tagger.annotator.learned), "threshold": tagger.lexicon.threshold}
        tagger = with_groups(tagger, named or {})
        tagger.lexicon.check_labels(listing.labels)
        written = None if format in (None, "table") else output or "-"
        with (
            self._open(written, reviews, groups, *known_paths(known)) as file,
            select_reviews(self._read(reviews, text_field, rating_field, encoding), selection) as chosen,
            open_workers(n_process, scheduler) as workers,
        ):
            named = choose_themes(chosen, tagger, workers) if themes and named is None else named or {}
            with gather_findings(chosen, tagger, workers, named, near, heads, named_only=themes) as findings:
                summary, total = Summary(findings, listing), counted(len(chosen), "review")
                if format is None:
                    return summary_table(summary, about).frame()
                if format == "table":
                    title = f"Model {about['model']}, threshold {about['threshold']:g}, {total}"
                    return Printout.of([title, "", *describe_summary(summary)])
                if format == "json":
                    file.write(summary_json(summary, about))
                else:
                    write_table(
                        file, summary_table(summary, about), format, for_excel=not is_printed(written)
                    )
        return Printout(f"Summarized {total} with the model {about['model']}.")

    def explain(
        self,
        term: str,
        reviews: Any = None,
        *,
        threshold: float | None = None,
        text_field: TextField = None,
        encoding: str | None = None,
        n_process: int = 1,
    ) -> Printout:
        """Say why a term has its label and score, or why it is not in the lexicon.

        Args:
            term: A word or a phrase, in any spelling.
            reviews: Reviews from which to show its first mentions, and how each is tagged.
        """
        check_term_length(term, "The term")
        term = " ".join(term.split())
        if not plain(term):
            raise LexbootError("The term is empty. Give a word, or a phrase in quotes.")
        tagger, workers = row_tagger(self.nlp, self._annotator(threshold)), Workers(n_process)
        parts = list(explain_term(tagger.lexicon, term))
        if reviews is not None:
            parts += show_usage(
                term, read_reviews(reviews, text_field, NO_RATINGS, encoding), tagger, workers
            )
        return Printout.of(parts)

    def suggest(
        self,
        reviews: Any = None,
        *,
        output: OutputPath | None = None,
        count: int | None = None,
        label: str | Iterable[str] | None = None,
        threshold: float | None = None,
        text_field: TextField = None,
        encoding: str | None = None,
        as_text: bool = False,
    ) -> DataFrame | Printout:
        """List the terms most worth a decision. Fill in the column `decision`, and give it to `decide`.

        Args:
            reviews: Reviews from which to take an example of each term.
            output: A table to write. One that holds answers which the model lacks is not replaced.
            count: How many terms to list. By default, 50.
            label: The labels to ask about.
            as_text: Return the text that the command prints.
        """
        count, lexicon = _QUESTIONS if count is None else count, self._annotator(threshold).lexicon
        require_at_least(1, count=count)
        format = output_format(None, output, TABLE_FORMATS, "tsv")
        if output and Path(output).is_file() and not is_spent(Path(output), lexicon):
            raise LexbootError(
                f"{output} exists, and may hold your work. Remove it, or choose another output."
            )
        rows = None if reviews is None else read_reviews(reviews, text_field, NO_RATINGS, encoding)
        with self._open(output, reviews) as file:
            table = question_table(lexicon, count, several(label), rows)
            if output:
                write_table(file, table, format, for_excel=not is_printed(output))
        if not (output or as_text):
            return table.frame()
        end = 6 if output else None  # sentences make a terminal's lines too long
        header, *shown = ([*row[:2], *row[3:end]] for row in (table.columns, *table.rows))
        return Printout.of([Table(header, shown)])

    def decide(
        self,
        decisions: Any = None,
        *,
        accept: Mapping[str, str | Iterable[str]] | None = None,
        reject: Mapping[str, str | Iterable[str]] | None = None,
        **options: Any,
    ) -> Model:
        """Add decisions to those that the model keeps, and learn again. It changes the model, and returns it.

        Args:
            decisions: The answered table of `suggest`, an edited table of `terms`, or any DataFrame or file
                with the columns `label`, `term` and `decision`; such rows as dicts or tuples; or a mapping of
                label to term to decision. A decision is accept, reject, forget, a label, or a polarity.
            accept: Terms to accept, by label.
            reject: Terms to reject, by label.
            **options: Any other argument of `Model.learn`, such as the `reviews` of a model that was loaded.
        """
        verdicts = ((REJECT, reject or {}), (ACCEPT, accept or {}))
        rows = [
            (label, term, verdict)
            for verdict, given in verdicts
            for label in given
            for term in several(given[label])
        ]
        return self.learn(decisions=[*decision_sources(decisions), *rows], **options)

    def learn(
        self,
        reviews: Any = None,
        seeds: GivenSeeds | None = None,
        *,
        decisions: Any = None,
        known: Any = None,
        fresh: bool = False,
        text_field: TextField = None,
        encoding: str | None = None,
        rating_field: str | None = None,
        n_process: int | None = None,
    ) -> Model:
        """Learn again, keeping the decisions and known terms. It changes the model, and returns it.

        Args:
            reviews: Other reviews. A model that was loaded needs them, as a saved model holds no reviews.
            seeds: Other seeds.
            decisions: New decisions, as `decide` takes them.
            fresh: Drop the decisions and known terms so far.
        """
        recipe = self._recipe
        if reviews is not None:
            source = ReviewSource(
                reviews, text_field, rating_field, self.nlp.meta.get("prepared", False), encoding
            )
            recipe = replace(recipe, reviews=source) if recipe else recipe_of(self.nlp, source)
        elif text_field or rating_field or encoding:
            raise LexbootError(
                "`text_field=...`, `rating_field=...` and `encoding=...` are for new reviews. "
                "Add `reviews=...`."
            )
        if recipe is None:
            raise LexbootError("A saved model holds no reviews. To learn again, give them as `reviews=...`.")
        seeds = parse_seeds(recipe.seeds) if seeds is None else as_seeds(seeds)
        recipe = replace(recipe, seeds=seeds, n_process=n_process or recipe.n_process)
        previous = self.lexicon
        run = recipe.run(previous, fresh, decision_sources(decisions), known)
        self.tagger.set_lexicon(run.lexicon)
        return self._learned(run, previous)

    def add(self, terms: Any, *, term_field: str | None = None) -> Model:
        """Also tag your own terms. It changes the model, and returns it.

        Args:
            terms: A mapping of labels to terms; a DataFrame or a file with the columns `term` and `label`; a
                string "LABEL=FILE" for a file of one label's terms; or a list of those.
            term_field: The column that holds the terms, if not `term`.
        """
        self.tagger.add_terms(collect_known_terms(terms, term_field))
        self._work |= users_work(self.tagger.lexicon)
        return self

    def evaluate(
        self,
        *,
        terms: Any = None,
        spans: Any = None,
        output: OutputPath | None = None,
        threshold: float | None = None,
        plurals_apart: bool = False,
        as_text: bool = False,
    ) -> DataFrame | Printout:
        """Score the lexicon against labelled terms, and the spans against labelled texts.

        Args:
            terms: A mapping of terms to labels, or a DataFrame or file with the columns `term` and `label`.
            spans: Rows with `text` and `spans` (dicts of `start`, `end` and `label`), or their file.
            output: A JSON file or a table to write.
            plurals_apart: Count a term's singular and plural as two terms.
            as_text: Return the text that the command prints.
        """
        format = output_format(None, output, ("json", *TABLE_FORMATS), "json")
        with self._open(output, terms, spans) as file:
            scores = score_model(
                row_tagger(self.nlp, self._annotator(threshold)), terms, spans, plurals_apart
            )
            if output and format == "json":
                file.write(json.dumps(scores, indent=2).encode() + b"\n")
            elif output:
                write_table(file, score_table(scores), format, for_excel=True)
        return score_printout(scores) if output or as_text else score_table(scores).frame()

    def export(
        self, output: OutputPath, *, format: str | None = None, threshold: float | None = None
    ) -> None:
        """Write the terms, the patterns or the decisions, for a spreadsheet or another program.

        Args:
            format: tsv, csv, xlsx, parquet or json for the terms; ruler for spaCy's rulers; patterns; or
                decisions. By default the output's name chooses, with ruler for .jsonl, or else it is tsv.
            threshold: With the format patterns, the lowest score of a pattern to list.
        """
        kind, file_format = export_formats(format, output)
        lexicon = self._annotator(threshold).lexicon
        with self._open(output) as file:
            if kind == "json":
                file.write(lexicon_json(lexicon, fingerprint(self.tagger.lexicon)).encode())
            elif kind == "ruler":
                file.writelines(map(str.encode, ruler_patterns(lexicon, self.nlp)))
            else:
                tables = {"terms": term_table, "patterns": partial(pattern_table, lowest=threshold)}
                table = tables.get(kind, decision_table)(lexicon)  # type: ignore[operator]
                write_table(file, table, file_format, for_excel=not is_printed(output))

    def report(
        self,
        reviews: Any = None,
        *,
        output: OutputPath,
        groups: Any = None,
        by: str | Iterable[str] | None = None,
        date_field: str | None = None,
        period: str | None = None,
        day_first: bool | None = None,
        where: Where = None,
        threshold: float | None = None,
        text_field: TextField = None,
        rating_field: str | None = None,
        encoding: str | None = None,
        n_process: int = 1,
        scheduler: str | None = None,
    ) -> None:
        """Write an HTML page with the findings in some reviews, on which the lexicon can be corrected too.

        It drafts themes, and chooses the date and the segments, unless you give them.

        Args:
            reviews: The reviews to analyse and quote. Without them, the page shows only the lexicon.
        """
        output_format(None, output, ["html"], "html", {"htm": "html"})
        selection = Selection(several(by), date_field, period, day_first, parse_conditions(where), True)
        named = None if groups is None else read_groups(groups)
        tagger = row_tagger(self.nlp, self._annotator(threshold))
        title = self.path.resolve().name if self.path else "Lexicon"
        with self._open(output, reviews, groups) as file:
            if reviews is None:
                if named or selection != Selection([], conditions=[], finds_fields=True):
                    raise LexbootError("Groups, segments, periods and conditions need reviews. Give some.")
                file.write(render_report(title, tagger.lexicon))
                return
            with (
                select_reviews(self._read(reviews, text_field, rating_field, encoding), selection) as chosen,
                open_workers(n_process, scheduler) as workers,
            ):
                named = choose_themes(chosen, tagger, workers) if named is None else named
                examples = ExampleFinder(tagger.lexicon)
                with gather_findings(
                    chosen, tagger, workers, named, named_only=True, scanner=examples
                ) as found:
                    file.write(render_report(title, tagger.lexicon, found, examples))

    def save(self, path: OutputPath, *, fresh: bool = False) -> None:
        """Save the model as a spaCy pipeline, which `lexboot.load` and `spacy.load` open.

        Args:
            path: A new or empty folder, or one that holds a model, which is replaced.
            fresh: Replace a model even if it holds decisions or known terms that this one never had.
        """
        if not fresh:
            check_nothing_lost(Path(path), self._work, f"To keep them, learn with `previous=...`. {_OR_DROP}")
        with atomic_folder(Path(path), f"{self.tagger.name}/{LEXICON_FILE}") as folder:
            self.nlp.to_disk(folder)
        self.path = Path(path)

    def _annotator(
        self, threshold: float | None, known: Any = None, opinions: bool | None = None
    ) -> Annotator:
        """The tagger's lexicon and settings, with one call's arguments in their place."""
        own = self.tagger.annotator
        learned = None if known is None else with_known_terms(own.learned, collect_known_terms(known))
        changes: dict[str, Any] = {"learned": learned, "threshold": threshold, "opinions": opinions}
        changes = {name: value for name, value in changes.items() if value is not None}
        return replace(own, **changes) if changes else own

    def _read(self, *arguments: Any) -> Iterator[Review]:
        """The result of `read_reviews`, with a warning at its end of any in another language."""
        return noticing_foreign(read_reviews(*arguments), self.nlp.lang)

    def _open(self, output: OutputPath | None, *inputs: Any) -> AbstractContextManager[Any]:
        """The output's file, if there is an output. It may replace neither the model nor any input."""
        return nullcontext() if output is None else open_output(output, [self.path, *paths_among(inputs)])

    def _change_table(self) -> Table:
        return Table(
            Change._fields, [] if self._previous is None else find_changes(self._previous, self.lexicon)
        )

    def _learned(self, run: Run, previous: Lexicon | None) -> Model:
        self._recipe, self._previous, self._notes = run.recipe, previous, run.notes
        self._work |= users_work(previous) | users_work(self.tagger.lexicon)
        run.recipe.sign(self.nlp)
        return self


def learn(
    reviews: Any,
    seeds: GivenSeeds | None = None,
    *,
    output: OutputPath | None = None,
    decisions: Any = None,
    changes: OutputPath | None = None,
    previous: Model | OutputPath | None = None,
    fresh: bool = False,
    known: Any = None,
    method: str | Method | None = None,
    config: Path | str | None = None,
    settings: Mapping[str, Any] | None = None,
    candidates: Path | str | None = None,
    opinion_words: Path | str | None = None,
    base: Base = None,
    code: Path | str | None = None,
    prepare: bool = False,
    text_field: TextField = None,
    encoding: str | None = None,
    rating_field: str | None = None,
    n_process: int = 1,
    scheduler: str | None = None,
    keep_index: bool = True,
) -> Model:
    """Learn each label's terms and patterns from reviews and a few seeds.

    Args:
        reviews: A DataFrame; strings, dicts or Docs; or the paths of files, folders or a preprocessed corpus.
        seeds: A mapping of each label to its seeds, or the path of a seeds file. Without seeds, it keeps
            those of the previous model, or else learns ASPECT and SUBJECTIVE from the reviews alone.
        output: A folder in which to save the model. A model that is there hands on its decisions.
        decisions: Terms to accept, reject or relabel, as `Model.decide` takes them.
        changes: A table to write, of every term that came, went or changed since the previous model.
        previous: The model, or its folder, whose decisions and known terms to keep, if not that at `output`.
        fresh: Drop the previous model's decisions and known terms.
        known: Your own terms to tag as well, as `Model.add` takes them.
        method: The name of a method other than the default, or a function of a corpus and seeds.
        config: A config file with a [method] block, in place of `method`.
        settings: Changes to that block, such as {"method.dimensions": 64}. The command's option is --set.
        candidates: For a published method, a file of the only terms to learn.
        opinion_words: For a published method, a file of the words to trim from phrases.
        base: A spaCy pipeline, or its name or folder, for its language, tokenizer, tags or vectors.
        code: A Python file that registers your own functions.
        prepare: Rewrite the text first, as Ahmadi (2012) does.
        text_field: The field or fields that hold the text, where that is not obvious.
        encoding: The encoding of the reviews' files, in place of the one that is detected.
        rating_field: The field that holds the rating, where it is not obvious, or "none".
        n_process: How many processes to use, or -1 for all cores. The model is the same for any number.
        scheduler: The address of a Dask scheduler, whose cluster then does the work.
        keep_index: Keep the index of the latest reviews in memory, so that learning from them again is quick.
    """
    labels, tables = {} if seeds is None else as_seeds(seeds), decision_sources(decisions)
    import_code(code)
    learner, block = choose_method(
        method, config, settings, {"candidates": candidates, "opinion_words": opinion_words}
    )
    source = ReviewSource(reviews, text_field, rating_field, prepare, encoding)
    recipe = Recipe(source, labels, learner, source.base(base), n_process, scheduler, keep_index)
    inputs = paths_among(
        [
            source.paths,
            seeds,
            tables,
            config,
            code,
            recipe.base,
            candidates,
            opinion_words,
            known_paths(known),
        ]
    )
    changes_format = output_format(None, changes, TABLE_FORMATS, "tsv")
    with (
        open_output(changes, [*inputs, *paths_among([output, previous])])
        if changes
        else nullcontext() as file,
        atomic_folder(Path(output), MODEL_MARKER, inputs) if output else nullcontext() as folder,
    ):
        if previous is not None:
            before: Lexicon | None = (previous if isinstance(previous, Model) else load(previous)).lexicon
            if output and not fresh:
                kept = previous._work if isinstance(previous, Model) else users_work(before)
                check_nothing_lost(Path(output), kept, f"To keep them, leave out `previous=...`. {_OR_DROP}")
        else:
            before = stored_lexicon(Path(output), fresh) if output else None
        run = recipe.run(before, fresh, tables, known)
        model = learned_model(run, before, block, output)
        if folder:
            model.nlp.to_disk(folder)
        if file:
            write_table(file, model._change_table(), changes_format, for_excel=not is_printed(changes))
    return model


def load(path: OutputPath, *, threshold: float | None = None, code: Path | str | None = None) -> Model:
    """Open a saved model.

    Args:
        path: The folder of a pipeline that has a `lexicon_tagger`, or the name of an installed one.
        threshold: The lowest score that its jobs keep, in place of the saved one.
        code: A Python file that registers the pipeline's custom components.
    """
    import_code(code)
    model = Model(load_model(path), path)
    if threshold is not None:
        model.threshold = threshold
    return model


def learned_model(
    run: Run, previous: Lexicon | None, block: Mapping[str, Any] | None, path: OutputPath | None
) -> Model:
    """Make the model of a `run` that follows the `previous` lexicon, with a method's `block` and a `path`."""
    return Model(make_model(run.recipe.base, run.lexicon, block), path)._learned(run, previous)


def several(values: str | Iterable[str] | None) -> list[str]:
    """Return `values`, which may be one string or None, as a list with no repeats."""
    return [values] if isinstance(values, str) else list(dict.fromkeys(() if values is None else values))
