"""All that reaches the terminal: results, progress and errors."""

import logging
import re
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import LexbootError

logger = logging.getLogger("spacy_lexboot")

# Controls, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line, with control characters spelt out, so that users' text cannot steer the terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(line: str = "", *, err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(printable(line).encode(encoding, "backslashreplace").decode(encoding), err=err)


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """Rows in aligned columns, the header first."""
    cells = [[f"{c:.3f}" if isinstance(c, float) else printable(str(c)) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage(), err=True)


class Commands(TyperGroup):
    """Shows progress, and turns the errors that a user can mend into one line and a failed exit."""

    def invoke(self, ctx: Any) -> Any:
        handler, level = _Progress(), logger.level
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # as after `| head`; Typer ends quietly
        except LexbootError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        except (BrokenExecutor, MemoryError):
            message = "A process was killed or ran out of memory. Try again with --n-process 1."
        finally:
            logger.removeHandler(handler)
            logger.setLevel(level)
        say(f"Error: {message}", err=True)
        raise typer.Exit(1)
