"""Make a method from its name, or from the [method] block of a config file."""

from collections.abc import Mapping
from configparser import Error as ConfigSyntaxError
from copy import deepcopy
from inspect import signature
from pathlib import Path
from typing import Any

from catalogue import RegistryError
from spacy.util import load_config_from_str, registry
from thinc.api import ConfigValidationError

from ..errors import LexbootError
from ..io.decoding import read_text
from ..resources import PROJECT
from ..user_code import run_code
from .method import Method

DEFAULT_METHOD = "default"
_FOLDER = PROJECT / "configs" / "methods"
_MAX_CONFIG_CHARACTERS = 1_000_000


def method_names() -> list[str]:
    """List the names of the built-in methods."""
    return sorted(path.stem for path in _FOLDER.glob("*.cfg"))


def load_method(source: str | Path = DEFAULT_METHOD, overrides: Mapping[str, Any] | None = None) -> Method:
    """Make a method from its name or its config file.

    Args:
        source: One of `method_names`, or the path of a config file.
        overrides: Settings by their dotted names, such as {"method.rounds": 5}.
    """
    return resolve_method(method_block(source, overrides))


def method_block(source: str | Path, overrides: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Read a config's [method] block.

    Args:
        source: One of `method_names`, or the path of a config file.
        overrides: Settings by their dotted names, such as {"method.rounds": 5}. One may name a setting that
            the file leaves at its default.
    """
    path = _FOLDER / f"{source}.cfg" if source in method_names() else Path(source)
    if isinstance(source, str) and not path.suffix and not path.is_file():
        raise LexbootError(f"Unknown method {source!r}. The methods are {', '.join(method_names())}.")
    own = {name: value for name, value in (overrides or {}).items() if name.startswith("method.")}
    variables = {name: value for name, value in (overrides or {}).items() if name not in own}
    text = read_text(path, _MAX_CONFIG_CHARACTERS)
    try:
        block = load_config_from_str(text, variables, interpolate=True).get("method")
    except (ValueError, ConfigSyntaxError) as error:
        hint = " Name a setting as in method.NAME=VALUE." if variables else ""
        raise LexbootError(f"{path} is not a valid config: {_one_line(error)}.{hint}") from error
    if not isinstance(block, dict) or sum(key.startswith("@") for key in block) != 1:
        raise LexbootError(
            f"{path} has no [method] block that names a registered function. "
            'Add one, with a line such as @misc = "lexboot.Default.v1".'
        )
    for name, value in own.items():  # after interpolation, so that a $ in a value is plain text
        _override(block, name, value)
    return block


def resolve_method(block: Mapping[str, Any]) -> Method:
    """Make a method by calling the registered functions that a [method] `block` names."""
    try:
        method = registry.resolve({"method": deepcopy(dict(block))})["method"]
    except ConfigValidationError as error:
        names = signature(registry.get(*registry.get_constructor(dict(block)))).parameters
        raise LexbootError(
            f"The method's settings are not valid: {_one_line(error)}. The settings are {', '.join(names)}."
        ) from error
    except RegistryError as error:
        raise LexbootError(
            "The method names a function that is not registered. "
            "If it is yours, give its file as `code=...`. "
            + _one_line(error).partition(". If you're using")[0]
        ) from error
    if not callable(method):
        raise LexbootError("The [method] block must make a function of a corpus and seeds.")
    return method


def _override(block: Any, name: str, value: Any) -> None:
    _, *sections, key = name.split(".")
    for section in sections:
        block = block.get(section)
        if not isinstance(block, dict):
            raise LexbootError(f"Cannot set {name}: the config has no block {section!r} there.")
    block[key] = value


def _one_line(error: Exception) -> str:
    faults = getattr(error, "errors", None) or []
    described = [f"{'.'.join(map(str, fault.get('loc', [])))}: {fault['msg']}" for fault in faults]
    return " ".join(("; ".join(described) or str(error)).split())


def import_code(code: Path | str | None) -> None:
    """Run the user's Python file `code`, if there is one, so that it can register its functions."""
    if code is None:
        return
    path = Path(code)
    if not path.is_file() or path.suffix != ".py":
        raise LexbootError(f"{path} is not a Python file. Give `code=...` a file whose name ends in .py.")
    try:
        run_code(str(path.resolve()), path.read_bytes())
    except Exception as error:  # the user's code may raise anything
        raise LexbootError(f"Cannot run {path}: {type(error).__name__}: {error}") from error
