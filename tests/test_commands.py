"""learn, tag, export and evaluate, with good input and bad."""

import csv
import gzip
import io
import json
import shutil

import pytest
import spacy
import srsly

from spacy_lexboot import Entry, Lexicon
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.pipeline.hosts import make_model


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t", strict=True))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_learn_reports_each_label_and_the_missing_seeds(assets, tmp_path, lexboot):
    (tmp_path / "seeds.yml").write_text('DISH: [pizza, tacos, zzyzx]\n"VIEW\\e[31m": [great, rude]\n')
    result = lexboot(
        "learn", assets / "reviews.jsonl", "-s", tmp_path / "seeds.yml", "-o", tmp_path / "model"
    )
    dishes = spacy.load(tmp_path / "model").get_pipe("lexicon_tagger").lexicon.trusted("DISH")
    first = next(entry.term for entry in dishes if entry.origin == "learned")
    assert f"DISH: {len(dishes)} terms, {len(dishes) - 3} of them learned: {first}" in result.stdout
    assert "Seeds that the corpus lacks: zzyzx\n" in result.stdout
    assert "VIEW\\x1b[31m: " in result.stdout
    assert "Reading the reviews" in result.stderr


@pytest.mark.slow
def test_a_model_on_a_base_keeps_the_base_and_none_of_the_text(base_name, assets, tmp_path, lexboot):
    lines = (assets / "reviews.jsonl").read_bytes().splitlines(keepends=True)[:100]
    (tmp_path / "few.jsonl").write_bytes(b"".join(lines) + b'{"text": "Call 555-0199x today."}\n')
    given = [tmp_path / "few.jsonl", "-s", assets / "seeds.yml", "--base", base_name, "--n-process", 1]
    lexboot("learn", *given, "-o", tmp_path / "model")
    nlp = spacy.load(tmp_path / "model")
    assert not [string for string in nlp.vocab.strings if "0199x" in string]
    doc = nlp("We had pizza in Chicago.")
    assert ([ent.text for ent in doc.ents], doc.spans["lexicon"][0].text) == (["Chicago"], "pizza")
    assert nlp.meta["name"] != spacy.load(base_name, enable=[]).meta["name"]


def test_tag_keeps_rows_in_order_and_agrees_with_the_pipeline(model_dir, sample_nlp, sample_texts, lexboot):
    texts = [*sample_texts[:30], "", "\U0001f355 mac &amp; cheese\u2028<b>PIZZA</b>\x9b", " \n"]
    rows = [{"id": f"0{i}", "Review Text": text, "more": {"a": [i]}} for i, text in enumerate(texts)]
    result = lexboot("tag", model_dir, "-", "--output", "-", stdin="\n".join(map(json.dumps, rows)))
    tagged = list(map(json.loads, result.stdout.splitlines()))
    assert "\x9b" not in result.stdout
    for row, given, doc in zip(tagged, rows, sample_nlp.pipe(texts), strict=True):
        group = doc.spans["lexicon"]
        assert {name: row[name] for name in given} == given
        assert [tuple(span.values())[:7] for span in row["spans"]] == [
            (s.start_char, s.end_char, s.text, s.label_, s.id_, round(float(score), 4), source)
            for s, score, source in zip(group, group.attrs["scores"], group.attrs["sources"], strict=True)
        ]
    assert list(tagged[0]["spans"][0])[:7] == ["start", "end", "text", "label", "term", "score", "source"]


def test_tag_runs_a_base_for_a_lexicon_that_needs_its_tags(base_name, tmp_path, lexboot):
    seeds = parse_seeds({"DISH": {"seeds": ["pizza"], "unit": "noun"}})
    make_model(base_name, Lexicon(seeds, [Entry("DISH", "pizza", 1.0)], needs_tags=True)).to_disk(tmp_path)
    rows = '{"text": "We ordered pizzas."}\n' * 1100
    output = lexboot("tag", tmp_path, "-", "-o", "-", "--n-process", 1, stdin=rows).stdout
    assert [json.loads(line)["spans"][0]["text"] for line in output.splitlines()] == ["pizzas"] * 1100


def test_tag_with_a_threshold_and_to_a_gzipped_file(model_dir, assets, tmp_path, lexboot):
    def scores(name, *options):
        lexboot("tag", model_dir, assets / "new_reviews.jsonl", "-o", tmp_path / name, *options)
        with gzip.open(tmp_path / name) as lines:
            return [span["score"] for line in lines for span in json.loads(line)["spans"]]

    assert min(scores("all.jsonl.gz")) < 0.9 <= min(scores("sure.jsonl.gz", "--threshold", 0.9))


def test_export_terms_and_patterns(model_dir, sample_lexicon, lexboot):
    terms = table(lexboot("export", model_dir, "--format", "tsv", "-o", "-").stdout)
    assert list(terms[0]) == ["label", "term", "score", "frequency", "round", "polarity"]
    assert [(row["label"], row["term"]) for row in terms] == [entry[:2] for entry in sample_lexicon.trusted()]
    more = table(lexboot("export", model_dir, "-o", "-", "--threshold", 0).stdout)
    assert len(more) == len(sample_lexicon.entries) > len(terms)
    patterns = table(lexboot("export", model_dir, "--format", "patterns", "-o", "-").stdout)
    assert [(row["pattern"].lstrip("'"), int(row["frequency"])) for row in patterns] == [
        (pattern.text.lstrip("'"), pattern.frequency) for pattern in sample_lexicon.patterns
    ]


def test_exported_text_is_never_a_formula(tmp_path, lexboot):
    terms = ["=1+1", "+1", "-1+1", "@x", '12" sub', "a\tb"]
    entries = [Entry("=A1", term, -0.5) for term in terms]
    make_model(None, Lexicon(parse_seeds({"=A1": ["x"]}), entries, threshold=-1)).to_disk(tmp_path)
    rows = table(lexboot("export", tmp_path, "-o", "-").stdout)
    assert [row["term"] for row in rows] == ["'=1+1", "'+1", "'-1+1", "'@x", '12" sub', "a\tb"]
    assert (rows[0]["label"], rows[0]["score"]) == ("'=A1", "-0.5")


def test_evaluate_prints_and_writes_both_kinds_of_score(model_dir, assets, tmp_path, lexboot):
    gold = ["--terms", assets / "gold_terms.tsv", "--spans", assets / "gold.jsonl"]
    printed = lexboot("evaluate", model_dir, *gold, "--output", tmp_path / "scores.json").stdout
    scores = srsly.read_json(tmp_path / "scores.json")
    for score in (scores["terms"]["DISH"]["AveP"], scores["spans"]["SUBJECTIVE"]["F1"]):
        assert score > 0 and f"{score:.3f}" in printed


GOOD_REVIEWS = '{"text": "The pizza was great."}\n'
GOOD_SEEDS = "DISH: [pizza]\n"


@pytest.mark.parametrize(
    ("reviews", "seeds", "expected"),
    [
        (None, GOOD_SEEDS, ["reviews.jsonl", "does not exist"]),
        ("", GOOD_SEEDS, ["reviews.jsonl", "empty"]),
        (GOOD_REVIEWS + '{"text": oops}\n', GOOD_SEEDS, ["reviews.jsonl, line 2"]),
        (GOOD_REVIEWS + '{"body": "Good"}\n', GOOD_SEEDS, ["reviews.jsonl, line 2", "text"]),
        (GOOD_REVIEWS, None, ["seeds.yml", "does not exist"]),
        (GOOD_REVIEWS, "", ["seeds.yml", "no labels"]),
        (GOOD_REVIEWS, GOOD_SEEDS + "VIEW: [great\n", ["seeds.yml, line 2", "YAML"]),
        (GOOD_REVIEWS, GOOD_SEEDS + "FOOD: [Pizza]\n", ["seeds.yml, line 2", "DISH", "FOOD"]),
        (GOOD_REVIEWS, GOOD_SEEDS + "CAR: [sedan, coupe]\n", ["CAR", "seed"]),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_earlier_model(
    reviews, seeds, expected, model_dir, tmp_path, refused
):
    for name, content in (("reviews.jsonl", reviews), ("seeds.yml", seeds)):
        if content is not None:
            (tmp_path / name).write_text(content)
    earlier = shutil.copytree(model_dir, tmp_path / "model")
    before = contents(tmp_path)
    error = refused(
        "learn", tmp_path / "reviews.jsonl", "--seeds", tmp_path / "seeds.yml", "--output", earlier
    )
    assert all(part in error for part in expected), error
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--method", "basilsk"], "The methods are ahmadi"),
        (["--method", "default", "--config", "x.cfg"], "not both"),
        (["--config", "missing.cfg"], "missing.cfg does not exist"),
        (["--set", "method.rounds"], "has no value"),
        (["--candidates", "terms.txt"], "published"),
        (["--base", "en_core_web_none"], "neither an installed package"),
        (["--code", "missing.py"], "missing.py is not a Python file"),
        (["--n-process", "0"], "1 or more"),
        (["--text-field", "\x1b[2J"], "\\x1b[2J"),
    ],
)
def test_bad_options(options, expected, assets, tmp_path, refused):
    given = [assets / "reviews.jsonl", "--seeds", assets / "seeds.yml", "--output", tmp_path / "model"]
    assert expected in refused("learn", *given, *options)
    assert not list(tmp_path.iterdir())


def test_a_late_bad_row_leaves_the_earlier_tagged_file(model_dir, tmp_path, refused):
    (tmp_path / "reviews.jsonl").write_text(GOOD_REVIEWS * 6000 + "{oops\n")
    (tmp_path / "tagged.jsonl").write_text("earlier")
    assert "line 6001" in refused(
        "tag", model_dir, tmp_path / "reviews.jsonl", "-o", tmp_path / "tagged.jsonl"
    )
    assert (tmp_path / "tagged.jsonl").read_text() == "earlier"


def test_no_command_overwrites_its_input_or_a_users_folder(model_dir, assets, tmp_path, refused):
    reviews, seeds = tmp_path / "mine" / "corpus.json", assets / "seeds.yml"
    reviews.parent.mkdir()
    reviews.write_text(GOOD_REVIEWS)
    before = contents(tmp_path), contents(model_dir)
    assert "the input" in refused("tag", model_dir, reviews, "-o", reviews)
    assert "the input" in refused("export", model_dir, "-o", model_dir / "meta.json")
    assert "the input" in refused("learn", reviews, "-s", seeds, "-o", reviews.parent)
    assert "did not make it" in refused("learn", assets / "reviews.jsonl", "-s", seeds, "-o", reviews.parent)
    assert "did not make it" in refused("preprocess", assets / "reviews.jsonl", "-o", reviews.parent)
    assert "in use" in refused("init", reviews.parent)
    assert (contents(tmp_path), contents(model_dir)) == before


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("lexicon_tagger/lexicon.bin", b"", "has no lexicon"),
        ("lexicon_tagger/lexicon.bin", b"rubbish", "damaged"),
        ("lexicon_tagger/lexicon.bin", b"lexboot lexicon 999\n", "Upgrade"),
        ("lexicon_tagger/lexicon.bin", None, "is missing"),
        ("meta.json", b"{", "damaged"),
        ("config.cfg", b"[nlp", "damaged"),
        ("config.cfg", None, "not a saved pipeline"),
    ],
)
def test_an_unusable_model(name, content, expected, model_dir, assets, tmp_path, refused):
    model = shutil.copytree(model_dir, tmp_path / "model")
    (model / name).unlink()
    if content is not None:
        (model / name).write_bytes(content)
    assert expected in refused("tag", model, assets / "new_reviews.jsonl", "-o", tmp_path / "tagged.jsonl")
    assert not (tmp_path / "tagged.jsonl").exists()


@pytest.mark.parametrize(
    ("option", "name", "content", "expected"),
    [
        ("--terms", "gold.tsv", "word\tlabel\npizza\tDISH\n", "term"),
        ("--terms", "gold.tsv", "term\tlabel\npizza\tDISH\npizza\tNONE\n", "line 3"),
        ("--terms", "gold.tsv", "term\tlabel\nsedan\tCAR\n", "shares no label"),
        ("--spans", "gold.jsonl", '{"text": "pizza"}\n', "line 1: the row has no list of spans"),
        ("--spans", "gold.jsonl", '{"text": "a", "spans": [[0, 1]]}\n', "malformed"),
        (
            "--spans",
            "gold.jsonl",
            '{"text": "a", "spans": [{"start": 0, "end": 9, "label": "X"}]}',
            "outside",
        ),
    ],
)
def test_bad_gold(option, name, content, expected, model_dir, tmp_path, refused):
    (tmp_path / name).write_text(content)
    assert expected in refused("evaluate", model_dir, option, tmp_path / name)


def test_commands_that_lack_a_choice_list_the_valid_ones(model_dir, refused):
    assert "tsv, csv, json, patterns" in refused("export", model_dir, "--format", "xml", "-o", "-")
    assert "--terms, --spans" in refused("evaluate", model_dir)
