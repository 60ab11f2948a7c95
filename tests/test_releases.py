"""What a release stored must open in every later one. Add an archive for each new format; change none.

Each archive holds a preprocessed corpus of sample reviews, its seeds, the model learned from them, and
that model's export and tagged rows.
"""

import json
import shutil
from pathlib import Path

import pytest

ARCHIVES = sorted((Path(__file__).parent / "releases").glob("*.zip"))


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.stem)
def stored(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_first_release_is_kept():
    assert "0.1.0" in [archive.stem for archive in ARCHIVES]


def test_a_stored_model_tags_the_same(stored, lexboot):
    lexboot("tag", stored / "model", stored / "tagged.jsonl", "--output", stored / "again.jsonl")
    expected = rows(stored / "tagged.jsonl")
    assert {span["source"] for row in expected for span in row["spans"]} >= {"lexicon", "head", "pattern"}
    for span in (span for row in expected for span in row["spans"]):
        span["score"] = pytest.approx(span["score"], abs=0.001)
    again, agreed = rows(stored / "again.jsonl"), []
    # Opinions are read by the tagger and not stored in the model, so they may differ in a later release.
    for old, new in zip(expected, again, strict=True):
        links = new.pop("opinions")
        agreed += [link in links for link in old.pop("opinions")]
        for span in (*old["spans"], *new["spans"]):
            for field in ("polarity", "wording", "negated"):
                span.pop(field, None)
    assert again == expected
    assert sum(agreed) > 0.75 * len(agreed) > 0


def test_a_stored_model_keeps_its_terms_and_decisions(stored, lexboot):
    lexboot("export", stored / "model", "--output", stored / "again.tsv")
    assert (stored / "again.tsv").read_bytes() == (stored / "terms.tsv").read_bytes()
    decisions = lexboot("export", stored / "model", "--format", "decisions", "--output", "-").stdout
    assert "DISH\twater\treject" in decisions


def test_a_stored_corpus_is_learned_from(stored, lexboot):
    result = lexboot("learn", stored / "corpus", "--seeds", stored / "seeds.yml", "--output", stored / "new")
    assert "DISH" in result.stdout
