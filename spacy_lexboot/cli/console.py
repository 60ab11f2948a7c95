"""All that reaches the terminal: results, progress and errors."""

import logging
import re
import sys
from concurrent.futures import BrokenExecutor
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import LexbootError, logger
from ..io.printing import printable

_ARGUMENT = re.compile(r'`([a-z_]+)=(\.\.\.|True|False|"\w+")`')


def say(line: str = "", *, err: bool = False) -> None:
    """Print one line, to standard error if `err`."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(printable(line).encode(encoding, "backslashreplace").decode(encoding), err=err)


def show(printout: str, *, err: bool = False) -> None:
    """Print several lines."""
    for line in printout.split("\n"):
        say(line, err=err)


def in_command_words(message: str) -> str:
    """A message with its Python arguments and functions written as options and commands."""

    def option(match: re.Match[str]) -> str:
        name, value = match[1].replace("_", "-"), match[2].strip('"')
        if (name, value) == ("day-first", "False"):
            return "--month-first"
        return f"--{name}" if value in ("...", "True") else f"--{name} {value}"

    return _ARGUMENT.sub(option, message).replace("`lexboot.", "`lexboot ")


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(
            ("Warning: " if record.levelno >= logging.WARNING else "")
            + in_command_words(record.getMessage()),
            err=True,
        )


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
            message = in_command_words(str(error))
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        except BrokenExecutor, MemoryError:
            message = "A process was killed or ran out of memory. Try again with --n-process 1."
        finally:
            logger.removeHandler(handler)
            logger.setLevel(level)
        say(f"Error: {message}", err=True)
        raise typer.Exit(1)
