"""Rules of the package's layout. pyproject.toml has those on imports, which `lint-imports` checks."""

import ast
import inspect
import re
import sys
from collections import Counter
from importlib import metadata

import spacy_lexboot


def nodes(root, *kinds):
    for path in (root / "spacy_lexboot").rglob("*.py"):
        yield from (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, kinds))


def test_no_two_classes_share_a_name(root):
    counts = Counter(node.name for node in nodes(root, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_the_dependencies_are_what_is_imported(root):
    def normal(name):
        return re.split(r"[^\w-]", name)[0].lower().replace("_", "-")

    modules = {node.module for node in nodes(root, ast.ImportFrom) if not node.level}
    modules |= {alias.name for node in nodes(root, ast.Import) for alias in node.names}
    foreign = {module.split(".")[0] for module in modules} - {*sys.stdlib_module_names, "spacy_lexboot"}
    owners = metadata.packages_distributions()
    imported = {normal(owners[module][0]) for module in foreign}
    wanted = [
        line
        for line in metadata.requires("spacy-lexboot")
        if not re.search("benchmarks|fitting|test|dev", line)
    ]
    # Two packages are read only for their word lists, and Dask's extra brings `distributed`.
    assert imported - {"distributed"} == set(map(normal, wanted)) - {"spacy-lookups-data", "vadersentiment"}


def test_the_public_api_documents_its_arguments():
    classes = [spacy_lexboot.Model, spacy_lexboot.Lexicon, spacy_lexboot.LexiconBootstrapper]
    members = [
        (f, c) for c in classes for name, f in vars(c).items() if name[0] != "_" and inspect.isfunction(f)
    ]
    members += [(getattr(spacy_lexboot, name), spacy_lexboot.learn) for name in spacy_lexboot.__all__]
    lacking = []
    for member, shared in members:
        if not isinstance(member, type) or member in (*classes, spacy_lexboot.LexiconTagger):
            names = [name for name in inspect.signature(member).parameters if name != "self"]
            text = f"{member.__doc__} {shared.__doc__}" if member.__doc__ else ""
            lacking += [
                (member.__name__, n) for n in names if len(names) > 2 and not re.search(rf"\b{n}\b", text)
            ]
            assert member.__doc__, member
    assert lacking == []
