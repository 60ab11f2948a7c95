"""Run the examples in README.md and docs/.

A page's `python` and `sh` blocks run in order, in a new `lexboot init` folder where ./model and ./app-model
are the two samples' models. `print(x)  # text` is checked against what is printed. A comment on the line
before a block changes it:

    <!-- file: NAME -->              the block, in any language, is written to that file
    <!-- not run: REASON -->         the block is skipped
    <!-- needs en_core_web_sm -->    the block runs only where that model is installed
"""

import dataclasses
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import spacy
from typer.main import get_command

import spacy_lexboot
from spacy_lexboot.cli import app

ROOT = Path(__file__).resolve().parent.parent
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?:<!-- ([^\n]*?) -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRINTS = re.compile(r"\s*print\(.*\)\s+# (.*)")


def run_python(code, page, namespace):
    printed = defaultdict(list)

    def record(*values, **options):
        printed[sys._getframe(1).f_lineno].append(" ".join(map(str, values)))

    namespace["print"] = record
    exec(compile(code, page, "exec"), namespace)
    for number, line in enumerate(code.splitlines(), 1):
        if promised := PRINTS.fullmatch(line):
            assert printed[number] == [promised[1]], line


def run_shell(code, lexboot):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for line in code.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] == ["lexboot"] and not set("|<>&;$*") & set(line):
            lexboot(*words[1:])
        elif len(words) == 2 and words[0] == "cd":
            os.chdir(words[1])
        elif words:
            command = ["bash", "-eo", "pipefail", "-c", line]
            done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


@pytest.fixture(scope="module")
def app_model_dir(tmp_path_factory, assets, lexboot):
    folder = tmp_path_factory.mktemp("learned") / "app-model"
    lexboot("learn", assets / "app/reviews.csv", "--seeds", assets / "app/seeds.yml", "--output", folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_examples(page, model_dir, app_model_dir, tmp_path, monkeypatch, lexboot, require):
    lexboot("init", tmp_path)
    shutil.copytree(model_dir, tmp_path / "model")
    shutil.copytree(app_model_dir, tmp_path / "app-model")
    monkeypatch.chdir(tmp_path)
    namespace, lacking = {"__name__": "example"}, []
    for note, language, code in BLOCK.findall((ROOT / page).read_text(encoding="utf-8")):
        if note.startswith("file: "):
            Path(note.removeprefix("file: ")).write_text(code, encoding="utf-8")
        elif note.startswith("needs ") and not spacy.util.is_package(note.removeprefix("needs ")):
            lacking.append(note.removeprefix("needs "))
        elif note.startswith("not run: "):
            continue
        elif language == "python":
            run_python(code, page, namespace)
        elif language in ("sh", "bash", "shell", "console"):
            run_shell(code, lexboot)
    require(not lacking, ", ".join(lacking))


def prose(path):
    return BLOCK.sub("", path.read_text(encoding="utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md", "CONTRIBUTING.md"])
def test_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", prose(ROOT / page)):
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((name, anchor))
    assert broken == []


def test_the_api_page_has_every_public_name_and_argument():
    public = {name: getattr(spacy_lexboot, name) for name in spacy_lexboot.__all__}
    classes = spacy_lexboot.Model, spacy_lexboot.Lexicon, spacy_lexboot.Analysis
    members = [*public.items(), *(member for each in classes for member in vars(each).items())]
    names = {field.name for field in dataclasses.fields(spacy_lexboot.Lexicon)}
    for name, member in members:
        if not name.startswith("_"):
            names |= {name, *(inspect.signature(member).parameters if inspect.isfunction(member) else ())}
    quoted = " ".join(re.findall(r"`([^`]+)`", prose(ROOT / "docs/api.md")))
    assert names - {"self", "options"} - set(re.findall(r"\w+", quoted)) == set()


def test_the_docs_have_every_command_and_option():
    written = " ".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    commands = get_command(app).commands
    options = {name for command in commands.values() for param in command.params for name in param.opts}
    names = {*(f"lexboot {name}" for name in commands), *(name for name in options if name.startswith("--"))}
    assert names - set(re.findall(r"lexboot \w+|--[\w-]+", written)) == set()


def test_the_inner_imports_that_the_docs_name(assets, tmp_path):
    from spacy_lexboot.lexicon.decision_files import read_decisions
    from spacy_lexboot.lexicon.decisions import apply_decisions
    from spacy_lexboot.lexicon.seeds import read_seeds

    (tmp_path / "decisions.csv").write_text("label,term,decision\nDISH,moon cake,accept\n")
    seeds = read_seeds(assets / "seeds.yml")
    seeds = apply_decisions(seeds, read_decisions(tmp_path / "decisions.csv", seeds).decisions)
    assert seeds["DISH"].accepted == ("moon cake",)
