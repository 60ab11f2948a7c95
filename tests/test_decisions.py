"""Decisions: their files, how they add up, and what learning makes of them."""

import csv
import io
import random
import runpy
import shutil
from dataclasses import replace

import pytest
from openpyxl import Workbook

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.cells import spreadsheet_text, unguarded
from spacy_lexboot.io.table_writer import write_table
from spacy_lexboot.lexicon.decision_files import read_decisions
from spacy_lexboot.lexicon.decisions import Decision, History, apply_decisions, settled
from spacy_lexboot.lexicon.exports import pattern_table, term_table
from spacy_lexboot.lexicon.lexicon import Entry, Lexicon, Pattern
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.model import load
from spacy_lexboot.pipeline.names import MODEL_MARKER
from spacy_lexboot.text.spelling import Spelling

SEEDS = parse_seeds({"DISH": {"seeds": ["pizza", "rice"], "reject": ["plate"]}, "VIEW": ["good"]})
SCORES = {"pizza": 1.0, "soup": 0.9871, "-ish pie": 0.9012, "patio": 0.8123, "bun": 0.7044, "fork": 0.6001}
MODEL = Lexicon(
    SEEDS,
    [
        *(Entry("DISH", term, score) for term, score in SCORES.items()),
        Entry("DISH", "crumb", 0.2),
        Entry("VIEW", "good", 1.0, polarity="positive"),
        Entry("VIEW", "cheap", 0.9333, polarity="positive"),
        Entry("VIEW", "bad", 0.5555, polarity="negative"),
    ],
    [Pattern("DISH", text, score, 2, 3, 4) for text, score in [("a _", 3.5), ("- _", 2.5), ("_ is", 1.5)]],
)


def saved(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)
    return path


def exported(lexicon=MODEL, table=term_table, threshold=None):
    file = io.BytesIO()
    write_table(file, table(lexicon if threshold is None else replace(lexicon, threshold=threshold)))
    return list(csv.reader(file.getvalue().decode().splitlines(), delimiter="\t"))


def without(rows, *terms):
    return [row for row in rows if row[1] not in terms]


@pytest.fixture
def read(tmp_path):
    def run(rows, previous=MODEL, history=None):
        found = read_decisions(saved(tmp_path / "table.tsv", rows), SEEDS, previous, history).decisions
        return {(d.label, d.text, d.verdict) for d in found}

    return run


def test_each_kind_of_decision_is_read_as_people_type_it(read):
    assert read(
        [
            ["Label", "Term ", "Decision", "Polarity", "Pattern", "my notes"],
            ["dish", " pad  thai ", "Yes", "", "", "sure"],
            ["DISH", "'=soup", "REJECT ", "", "", ""],
            ["DISH", "tasty", "view", "Positive", "", ""],
            ["DISH", "", "reject", "", "'- _", ""],
            ["DISH", "unanswered", "", "", "", ""],
        ]
    ) == {
        ("DISH", "pad thai", "accept"),
        ("DISH", "=soup", "reject"),
        ("DISH", "tasty", "reject"),
        ("VIEW", "tasty", "accept"),
        ("VIEW", "tasty", "positive"),
        ("DISH", "- _", "reject"),
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["DSH", "soup", "accept", "", ""], "line 2: .* The labels are DISH, VIEW"),
        (["DISH", "soup", "x", "", ""], "line 2: unknown decision 'x'"),
        (["DISH", "", "reject", "", ""], "line 2: the decision has no term"),
        (["VIEW", "good", "", "nice", ""], "line 2: unknown polarity"),
        (["DISH", "", "VIEW", "", "a _"], "line 2: a pattern has no other label"),
        (["DISH", "s" * 201, "accept", "", ""], "over the limit"),
    ],
)
def test_a_bad_row_is_named(read, row, message):
    with pytest.raises(LexbootError, match=message):
        read([["label", "term", "decision", "polarity", "pattern"], row])


def test_a_bare_list_is_not_guessed_at(read):
    with pytest.raises(LexbootError, match="no column 'decision'"):
        read([["label", "term"], ["DISH", "soup"]])


def test_the_formula_guard_comes_off_exactly():
    draw = random.Random(0)
    for _ in range(2000):
        text = "".join(draw.choices("'=-+@ a", k=draw.randrange(5)))
        assert unguarded(spreadsheet_text(text)) == text


@pytest.mark.parametrize("threshold", [None, 0.0, 0.85])
def test_an_unchanged_export_decides_nothing(read, threshold):
    header, *rows = exported(threshold=threshold)
    assert read([header, *reversed(rows)]) == set()


def test_a_label_left_out_of_an_export_is_not_rejected(read):
    assert read([row for row in exported() if row[0] != "VIEW"]) == set()


def test_the_edits_to_an_export_are_its_decisions(read):
    header, *rows = without(exported(), "bun")
    rows = {row[1]: [*row, ""] for row in rows}
    rows["patio"][0], rows["cheap"][5], rows["soup"][6] = "VIEW", "negative", "reject"
    assert read([[*header, "decision"], *rows.values(), ["DISH", "crumb", "", "", "", "", ""]]) == {
        ("DISH", "bun", "reject"),
        ("DISH", "patio", "reject"),
        ("VIEW", "patio", "accept"),
        ("VIEW", "cheap", "negative"),
        ("DISH", "soup", "reject"),
        ("DISH", "crumb", "accept"),
    }


def test_a_workbook_with_rounded_scores_is_still_the_models(tmp_path):
    header, *rows = without(exported(), "bun")
    book = Workbook()
    for row in [header, *([*row[:2], round(float(row[2]), 2), *row[3:]] for row in rows)]:
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert read_decisions(tmp_path / "terms.xlsx", SEEDS, MODEL).decisions == [
        ("DISH", "bun", "reject", False)
    ]


def test_a_deleted_pattern_is_rejected(read):
    assert read(without(exported(table=pattern_table), "'- _")) == {("DISH", "- _", "reject")}


def test_part_of_an_export_is_not_taken_for_deletions(read):
    with pytest.raises(LexbootError, match="lacks 4 of the 6 rows of DISH"):
        read(without(exported(), "soup", "patio", "bun", "fork"))


def test_an_export_is_compared_only_with_what_it_came_from(read):
    entries = [entry._replace(score=entry.score * 0.99) for entry in MODEL.entries]
    later = Lexicon(SEEDS, [*entries, Entry("DISH", "taco", 0.9)])
    table, history = without(exported(), "bun"), History()
    for other in (later, None):
        with pytest.raises(LexbootError, match="its edits cannot be found"):
            read(table, other)
    assert read(table, MODEL, history) == {("DISH", "bun", "reject")}
    assert read(table, later, history) == set()
    assert read(without(table, "patio"), later, history) == {("DISH", "patio", "reject")}
    assert read(exported(later), later, history) == set()


def test_decisions_overrule_the_seeds_in_any_spelling():
    decided = apply_decisions(
        SEEDS, [Decision("VIEW", "Pizzas", "accept"), Decision("DISH", "plates", "accept")]
    )
    assert (decided["DISH"].seeds, decided["DISH"].reject) == (("rice",), ())
    assert (decided["DISH"].accepted, decided["VIEW"].accepted) == (("plates",), ("Pizzas",))
    with pytest.raises(LexbootError, match="every seed of VIEW"):
        apply_decisions(SEEDS, [Decision("VIEW", "good", "reject")])


def test_the_last_word_wins_however_decisions_are_split_among_runs():
    draw, spelling = random.Random(0), Spelling()
    choices = (list(SEEDS), ["bun", "Buns", "soup"], ["accept", "reject", "forget", "negative"])
    for _ in range(300):
        log = [Decision(*map(draw.choice, choices)) for _ in range(8)]
        cut = draw.randrange(8)
        assert set(settled(settled(log[:cut], spelling) + log[cut:], spelling)) == set(settled(log, spelling))
        label, term, verdict, _ = log[-1]
        given = apply_decisions(SEEDS, log)[label]
        if verdict != "negative":
            assert (term in given.accepted, term in given.reject) == (
                verdict == "accept",
                verdict == "reject",
            )


@pytest.fixture
def model(model_dir, tmp_path):
    return shutil.copytree(model_dir, tmp_path / "model")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, assets, lexboot):
    folder = tmp_path_factory.mktemp("decisions") / "corpus"
    lexboot("preprocess", assets / "reviews.jsonl", "--output", folder, "--n-process", 1)
    return folder


@pytest.fixture
def learn(lexboot, corpus, assets, model, tmp_path):
    def run(*rows, options=(), seeds=assets / "seeds.yml"):
        header = ["label", "term", "decision", "polarity", "pattern"]
        table = saved(tmp_path / "decisions.tsv", [header, *([*row, "", ""][:5] for row in rows)])
        result = lexboot("learn", corpus, "-s", seeds, "-o", model, "--decisions", table, *options)
        return load(model).lexicon, result.stdout

    return run


def terms(lexicon, label):
    return {entry.term: entry for entry in lexicon.trusted(label)}


@pytest.mark.parametrize("method", ["default", "ahmadi"])
def test_decisions_hold_and_add_up(learn, model, lexboot, method):
    options = ["--method", method]
    pattern = learn(options=options)[0].patterns[0]
    learn(
        ["DISH", "salmon", "reject"],
        ["DISH", "moon cake", "accept"],
        ["SUBJECTIVE", "great", "", "negative"],
        [pattern.label, "", "reject", "", pattern.text],
        options=options,
    )
    lexicon, printed = learn(["DISH", "soup", "ASPECT"], options=options)
    assert "kept from the previous model: 1 accepted, 1 on patterns, 1 on polarity, 1 rejected" in printed
    assert terms(lexicon, "ASPECT")["soup"].origin == "accepted"
    assert terms(lexicon, "DISH").keys() & {"salmon", "soup", "moon cake"} == {"moon cake"}
    assert terms(lexicon, "SUBJECTIVE")["great"].polarity == "negative"
    assert pattern[:2] not in [other[:2] for other in lexicon.patterns]
    doc = load(model).nlp("I ate the salmon. The moon cake and the soup were great.")
    assert {span.text for span in doc.spans["lexicon"] if span.label_ == "DISH"} == {"moon cake"}
    assert len(lexboot("export", model, "--format", "decisions", "--output", "-").stdout.splitlines()) == 7


def test_a_reject_pushes_out_its_like(learn, sample_lexicon):
    before = terms(sample_lexicon, "ASPECT")
    lexicon, printed = learn(["ASPECT", "waitress", "reject"], ["ASPECT", "waiter", "reject"])
    after = {entry.term: entry.score for entry in lexicon.entries if entry.label == "ASPECT"}
    fall = {term: before[term].score - after.get(term, 0) for term in ("bartender", "manager", "decor")}
    assert min(fall["bartender"], fall["manager"]) > fall["decor"] + 0.1
    assert "dropped out" in printed


def test_a_decision_that_can_do_nothing_is_pointed_out(learn, caplog):
    learn(["DISH", "soup", "", "negative"], ["DISH", "", "reject", "", "a sied of _"])
    assert "holds no opinion words: soup" in caplog.text
    assert "does not list the rejected patterns: a sied of _" in caplog.text


def test_starting_afresh_gives_the_first_model_again(learn, sample_lexicon):
    assert learn(["DISH", "salmon", "reject"])[0].entries != sample_lexicon.entries
    assert learn(options=["--fresh"])[0].entries == sample_lexicon.entries


def test_the_seeds_files_rejects_are_no_decisions_and_its_new_seeds_win(learn, tmp_path):
    seeds = tmp_path / "seeds.yml"
    seeds.write_text("DISH: {seeds: [pizza, rice, soup], reject: [salmon]}\nASPECT: [service, staff]")
    learn(["DISH", "curry", "reject"], ["DISH", "rice", "reject"], ["ASPECT", "decor", "accept"], seeds=seeds)
    seeds.write_text("DISH: [pizza, rice, soup, curry]")
    lexicon, printed = learn(seeds=seeds)
    assert lexicon.labels["DISH"].reject == ("rice",)
    assert "overrules the earlier decisions on: curry" in printed
    assert Decision("ASPECT", "decor", "accept") in History.of(lexicon).decisions


def test_an_edited_export_can_be_given_twice_or_for_a_new_model(lexboot, corpus, assets, model, tmp_path):
    table = saved(tmp_path / "terms.tsv", without(exported(load(model).lexicon), "salmon"))
    command = ["learn", corpus, "-s", assets / "seeds.yml", "--decisions", table, "-o", tmp_path / "new"]
    assert "1 removed by you: salmon" in lexboot(*command, "--previous", model).stdout
    assert "No term has changed" in lexboot(*command).stdout


def test_a_damaged_model_is_replaced_only_when_asked(learn, refused, corpus, assets, model):
    (model / MODEL_MARKER).write_bytes(b"lexboot")
    assert "--fresh" in refused("learn", corpus, "-s", assets / "seeds.yml", "-o", model)
    assert learn(options=["--fresh"])[0].entries


def test_the_workflows_clean_spares_a_model_with_decisions(learn, model, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(root / "scripts")  # as Python does for a script, and runpy does not
    for options, stays in (([], True), (["--fresh"], False)):
        learn(*[["DISH", "salmon", "reject"]] * stays, options=options)
        shutil.copytree(model, "training/model", dirs_exist_ok=True)
        runpy.run_path(str(root / "scripts" / "clean.py"), run_name="__main__")
        assert (tmp_path / "training" / "model" / MODEL_MARKER).exists() == stays
