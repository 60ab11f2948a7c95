"""The `lexboot` command, as the workflow's steps call it: python scripts/lexboot.py COMMAND ..."""

import sys

from spacy_lexboot.cli import main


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


if __name__ == "__main__":
    sys.argv[1:] = step_arguments(sys.argv[1:])
    main()
