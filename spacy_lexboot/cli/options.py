"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ModelFolder = Annotated[Path, Argument(metavar="MODEL_DIR", help="A pipeline that `lexboot learn` saved.")]
Reviews = Annotated[
    list[Path], Argument(metavar="REVIEWS...", help="Review files or folders, or - for standard input.")
]
ExampleReviews = Annotated[
    list[Path] | None, Argument(metavar="[REVIEWS...]", help="Review files or folders to take examples from.")
]
TextField = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="The field that holds the text, if not obvious. Repeatable."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of the reviews' files, such as cp1250.")
]
RatingField = Annotated[
    str | None, Option(metavar="NAME", help="The field that holds the rating, if not obvious.")
]
Threshold = Annotated[
    float | None,
    Option(metavar="X", help="The lowest score to keep, in place of the model's own cut."),
]
BaseOption = Annotated[
    str | None,
    Option(metavar="PIPELINE", help="A spaCy pipeline to build on, for its tokenizer, tags or vectors."),
]
Code = Annotated[
    Path | None, Option(metavar="FILE", help="A Python file that registers your own functions or components.")
]
Prepare = Annotated[
    bool, Option("--prepare", help="Rewrite the text first as Ahmadi (2012) does, for the published methods.")
]
Processes = Annotated[int, Option(metavar="N", help="Processes to use; -1 is all cores.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler, in place of here.")
]


Known = Annotated[
    list[str] | None,
    Option(metavar="[LABEL=]FILE", help="Your own terms to tag as well, such as a menu. Repeatable."),
]
SeedsFile = Annotated[
    Path | None,
    Option(
        "--seeds",
        "-s",
        metavar="SEEDS.yml",
        help="A few words for each label. Default: the previous model's, or else chosen from the reviews.",
    ),
]
Decisions = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="Terms to accept, reject or relabel, or an edited export. Repeatable."),
]
Groups = Annotated[Path | None, Option(metavar="FILE", help="Themes: named groups of terms.")]
By = Annotated[list[str] | None, Option(metavar="FIELD", help="Compare this field's values. Repeatable.")]
DateField = Annotated[str | None, Option(metavar="NAME", help="The field of the date, for trends.")]
Period = Annotated[
    str | None, Option(metavar="NAME", help="week, month, quarter or year. Default: to suit the dates.")
]
DayFirst = Annotated[
    bool | None, Option("--day-first/--month-first", help="How to read 03/04/2026, if no date shows it.")
]
Where = Annotated[
    list[str] | None,
    Option(metavar="CONDITION", help='Count only reviews that meet this, such as "shop=Uno". Repeatable.'),
]
