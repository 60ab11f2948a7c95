"""The workflow as a user of the wheel has it: in a new environment, outside the checkout."""

import csv
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import srsly
from report_data import examples_of

pytestmark = pytest.mark.slow

SOURCE_FOLDERS = ["spacy_lexboot", "assets", "configs", "scripts"]
SOURCE_FILES = ["pyproject.toml", "setup.py", "MANIFEST.in", "project.yml", "README.md", "LICENSE"]

# spaCy splits a step's command as it does on Windows, where the quotes stay on the arguments.
AS_ON_WINDOWS = "import spacy.cli, weasel.util.commands as c; c.is_windows = True; spacy.cli.setup_cli()"


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(python, source):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, source, cwd=source.parent)


@pytest.fixture(scope="module")
def python(root, tmp_path_factory):
    """A new environment with its own spacy-lexboot. It borrows the other packages, to need no network."""
    folder = tmp_path_factory.mktemp("install")
    for name in SOURCE_FOLDERS:
        shutil.copytree(root / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in SOURCE_FILES:
        shutil.copy(root / name, folder / "source")
    venv.create(folder / "venv", symlinks=sys.platform != "win32")
    python = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=folder).strip()
    Path(packages, "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    install(python, folder / "source")
    shutil.rmtree(folder / "source")
    assert packages in run(python, "-c", "import spacy_lexboot; print(spacy_lexboot.__file__)", cwd=folder)
    return python


@pytest.fixture(scope="module")
def finished(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects") / "my project"
    run(python.with_name("lexboot"), "init", folder, cwd=folder.parent)
    run(python, "-m", "spacy", "project", "run", "all", cwd=folder)
    return folder


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "project")


def test_the_wheel_holds_every_file_of_the_package(python, root):
    script = (
        "import spacy_lexboot as p, spacy_lexboot.methods.configs as c; print(*p.__path__, c.method_names())"
    )
    installed, names = run(python, "-c", script, cwd=python.parent).split(" [")
    package = root / "spacy_lexboot"
    files = [path for path in package.rglob("*.*") if "__pycache__" not in path.parts]
    assert [path for path in files if not Path(installed, path.relative_to(package)).exists()] == []
    assert "'default'" in names and "'basilisk'" in names


def test_all_learns_scores_and_tags_the_sample(finished, model_dir):
    lexicon = "lexicon_tagger/lexicon.bin"
    assert (finished / "training/model" / lexicon).read_bytes() == (model_dir / lexicon).read_bytes()
    assert (finished / "metrics/scores.json").exists(), "the sample changed: update scripts/evaluate.py"
    assert srsly.read_json(finished / "metrics/scores.json")["spans"]["DISH"]["F1"] > 0
    tagged = list(srsly.read_jsonl(finished / "output/tagged.jsonl"))
    assert [row["id"] for row in tagged] == [
        r["id"] for r in srsly.read_jsonl(finished / "assets/new_reviews.jsonl")
    ]
    assert any(row["spans"] for row in tagged)
    assert "\nDISH," in (finished / "output/summary.csv").read_text("utf-8")
    assert "[pizza]" in examples_of((finished / "output/report.html").read_text("utf-8"))["pizza"][0].lower()


def test_a_second_run_skips_every_step_but_the_summary_and_the_report(python, project):
    assert run(python, "-m", "spacy", "project", "run", "all", cwd=project).count("nothing changed") == 4


def test_a_users_own_files_and_options_as_on_windows(python, project):
    rows = list(srsly.read_jsonl(project / "assets/reviews.jsonl"))
    srsly.write_jsonl(project / "my reviews.jsonl", rows[:200])
    mine = ["--vars.reviews", "my reviews.jsonl", "--vars.new_reviews", "my reviews.jsonl"]
    options = ["--vars.by", "restaurant", "--vars.summary_options", " --label 'DISH' --top 1"]
    workflow = [python, "-c", AS_ON_WINDOWS, "project", "run"]
    assert "Not scored" in run(*workflow, "all", ".", *mine, *options, cwd=project)
    with (project / "output/summary.csv").open(encoding="utf-8-sig") as file:
        summary = list(csv.DictReader(file))
    assert {row["label"] for row in summary} == {"DISH"} and len({row["restaurant"] for row in summary}) > 1
    assert len(list(srsly.read_jsonl(project / "output/tagged.jsonl"))) == 200
    assert not (project / "metrics/scores.json").exists()
    evaluate = [python, "scripts/evaluate.py", "training/model"]
    assert "Not scored" in run(*evaluate, "assets/gold_terms.tsv", "metrics/scores.json", cwd=project)
    (project / "gold.tsv").write_text("term\tlabel\nsushi\tDISH\n")
    run(*workflow, "evaluate", ".", "--vars.gold", "gold.tsv", cwd=project)
    assert list(srsly.read_json(project / "metrics/scores.json")["terms"]) == ["DISH"]


def test_options_that_are_joined_to_their_variable(python, project, lexboot):
    given = "--by restaurant --heads --top=1 --sort reviews"
    run(
        python,
        "-m",
        "spacy",
        "project",
        "run",
        "summarize",
        ".",
        f"--vars.summary_options={given}",
        cwd=project,
    )
    inputs = project / "training/model", project / "assets/new_reviews.jsonl"
    lexboot("summarize", *inputs, *given.split(), "--output", project / "wanted.csv", "--n-process", 1)
    assert (project / "output/summary.csv").read_bytes() == (project / "wanted.csv").read_bytes()


def test_analyze_takes_options_and_keeps_edited_themes_as_on_windows(python, project):
    def themes():
        with (project / "output/analysis/themes.csv").open(encoding="utf-8-sig") as file:
            return {row["term"]: int(row["reviews"]) for row in csv.DictReader(file)}

    step = [python, "-c", AS_ON_WINDOWS, "project", "run", "analyze", "."]
    run(*step, cwd=project)
    drafted = themes()
    assert len(drafted) >= 10 and (project / "output/analysis/report.html").is_file()
    (project / "output/analysis/groups.yml").write_text("pies: [pizza]\n")
    printed = run(*step, "--vars.analysis_options=--where stars<=2", cwd=project)
    unhappy = sum(row["stars"] <= 2 for row in srsly.read_jsonl(project / "assets/reviews.jsonl"))
    assert list(themes()) == ["pies"] and f"The themes of {unhappy} reviews" in printed


def test_the_package_installs_and_loads(python, project):
    run(python, "-c", AS_ON_WINDOWS, "project", "run", "package", cwd=project)
    package = project / "packages/en_lexicon-1.0.0"
    assert any(
        name.startswith("spacy-lexboot") for name in srsly.read_json(package / "meta.json")["requirements"]
    )
    install(python, package)
    script = "import spacy; doc = spacy.load('en_lexicon')('We had pizza.'); print(doc.spans['lexicon'])"
    assert run(python, "-c", script, cwd=python.parent).strip() == "[pizza]"


def test_an_edited_table_of_terms_is_kept_and_can_be_learned_from(python, project):
    table, latest = project / "output/terms.tsv", project / "output/terms-2.tsv"
    edited = b"".join(line for line in table.read_bytes().splitlines(True) if b"\tsalmon\t" not in line)
    table.write_bytes(edited)
    workflow = [python, "-m", "spacy", "project", "run"]
    assert "Kept output/terms.tsv" in run(*workflow, "train", cwd=project)
    assert b"\tsalmon\t" in latest.read_bytes()
    run(*workflow, "train", ".", "--vars.decisions", "output/terms.tsv", cwd=project)
    assert b"\tsalmon\t" not in latest.read_bytes()
    assert "Kept training/model" in run(*workflow, "clean", cwd=project)
    assert list((project / "output").iterdir()) == [table] and table.read_bytes() == edited


def test_clean_removes_only_what_the_workflow_wrote(python, project):
    (project / "output/analysis").mkdir()
    mine = [project / name for name in ("corpus/mine.txt", "output/mine.txt", "output/analysis/seeds.yml")]
    for path in mine:
        path.write_text("mine")
    run(python, "-m", "spacy", "project", "run", "clean", cwd=project)
    left = [
        path for name in ("corpus", "training", "metrics", "output") for path in (project / name).rglob("*")
    ]
    assert set(left) == {*mine, project / "output/analysis"}
