"""Fixtures for all tests. Those of session scope are shared: copy before changing one."""

import os
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_lexboot.cli import app
from spacy_lexboot.io.reviews import read_reviews
from spacy_lexboot.lexicon.seeds import read_seeds
from spacy_lexboot.pipeline import corpora

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def no_kept_index():
    """Or a test of two routes to one lexicon would find the first route's index on the second."""
    corpora._last_corpus.clear()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def assets():
    return ROOT / "assets"


@pytest.fixture(scope="session")
def require():
    """require(present, what) skips a test on a machine that lacks something. In CI the test fails."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("LEXBOOT_REQUIRE_ALL") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def base_name(require):
    require(spacy.util.is_package("en_core_web_sm"), "en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture(scope="session")
def lexboot():
    """lexboot(*arguments) runs a command in this process, and expects it to succeed."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="session")
def refused():
    """refused(*arguments) expects a command to fail with one line of error, and returns the line."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == 1, result.output
        [error] = [line for line in result.stderr.splitlines() if line.startswith("Error: ")]
        assert result.stderr.endswith(error + "\n")
        return error

    return run


@pytest.fixture(scope="session")
def sample_reviews(assets):
    return list(read_reviews([assets / "reviews.jsonl"]))


@pytest.fixture(scope="session")
def sample_texts(sample_reviews):
    return [review.text for review in sample_reviews]


@pytest.fixture(scope="session")
def sample_seeds(assets):
    return read_seeds(assets / "seeds.yml")


@pytest.fixture(scope="session")
def model_dir(tmp_path_factory, assets, lexboot):
    """What `lexboot learn` makes of the sample."""
    folder = tmp_path_factory.mktemp("learned") / "model"
    lexboot("learn", assets / "reviews.jsonl", "--seeds", assets / "seeds.yml", "--output", folder)
    return folder


@pytest.fixture(scope="session")
def sample_nlp(model_dir):
    return spacy.load(model_dir)


@pytest.fixture(scope="session")
def sample_lexicon(sample_nlp):
    return sample_nlp.get_pipe("lexicon_tagger").lexicon
