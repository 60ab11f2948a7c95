"""The `lexboot` command, as the workflow's steps call it: python scripts/lexboot.py COMMAND ..."""

import sys
from itertools import islice

from typer.main import get_group

from spacy_lexboot.cli import app, main


def step_arguments(given: list[str]) -> list[str]:
    """Return the arguments that a step means by those that spaCy has `given` it.

    On Windows, spaCy leaves the quotes on an argument. An option whose variable is empty is dropped.
    """
    meant: list[str] = []
    for argument in given:
        is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "'\""
        value = argument[1:-1] if is_quoted else argument
        if not value and meant and meant[-1].startswith("--"):
            meant.pop()
        else:
            meant.append(value)
    return meant


def with_dashes(command: str, *arguments: str) -> list[str]:
    """Return a `command` and its `arguments`, with the dashes that spaCy took from its options put back.

    spaCy deletes each "--" in `--vars.NAME="--by shop --heads"`. Such options come last in a step.
    """
    options = [p for p in get_group(app).commands[command].params if p.param_type_name == "option"]
    is_flag = {name: getattr(p, "is_flag", False) for p in options for name in (*p.opts, *p.secondary_opts)}
    meant, follows_option, rest = [command], False, iter(arguments)
    for argument in rest:
        if follows_option and f"--{argument.partition('=')[0]}" in is_flag:
            argument = f"--{argument}"
        meant.append(argument)
        if argument in is_flag:
            follows_option = True
            meant += [] if is_flag[argument] else islice(rest, 1)
    return meant


if __name__ == "__main__":
    sys.argv[1:] = with_dashes(*step_arguments(sys.argv[1:]))
    main()
