"""Every job from Python, and that each gives what its command does."""

import gzip
import json
import logging
import subprocess
import sys
from importlib.metadata import version

import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_lexboot as api
from spacy_lexboot import LexbootError
from spacy_lexboot.io.tables import read_rows


@pytest.fixture
def df(assets):
    """The sample under other names, with an index and a column type that a file would not have."""
    frame = pd.read_json(assets / "reviews.jsonl", lines=True)
    return frame.rename(columns={"text": "words", "stars": "mark"}).set_axis(range(500, 500 + len(frame)))


@pytest.fixture
def learn(df, assets):
    return lambda **options: api.learn(
        df, assets / "seeds.yml", text_field="words", rating_field="mark", **options
    )


@pytest.fixture
def model(model_dir):
    return api.load(model_dir)


def read_csv(path):
    return pd.read_csv(path, keep_default_na=False)


@pytest.mark.parametrize("kind", ["frame", "dicts", "docs", "path", "string", "generator"])
def test_any_kind_of_reviews_gives_the_commands_lexicon(kind, df, assets, sample_lexicon, sample_nlp):
    frame = df.rename(columns={"words": "text", "mark": "stars"})
    docs = list(map(sample_nlp.make_doc, frame["text"]))
    for doc, stars in zip(docs, frame["stars"], strict=True):
        doc.user_data["rating"] = stars
    records = frame.to_dict("records")
    reviews = {"frame": frame, "dicts": records, "docs": docs, "generator": iter(records)}
    reviews |= {"path": assets / "reviews.jsonl", "string": [str(assets / "reviews.jsonl")]}
    assert api.learn(reviews[kind], str(assets / "seeds.yml")).lexicon.entries == sample_lexicon.entries


def test_a_blank_pipeline_learns_what_the_command_does(sample_reviews, sample_texts, sample_lexicon, assets):
    nlp = spacy.blank("en")
    ratings = [review.rating for review in sample_reviews]
    lexicon = nlp.add_pipe("lexicon_bootstrapper").fit(sample_texts, assets / "seeds.yml", ratings=ratings)
    assert lexicon.entries == sample_lexicon.entries


def test_a_changed_tokenizer_is_the_one_that_reads(sample_texts):
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("pancakes", [{"ORTH": "pan"}, {"ORTH": "cakes"}])
    lexicon = api.LexiconBootstrapper(nlp).fit(sample_texts, {"DISH": ["pizza", "pancakes"]})
    assert lexicon["pancakes"].term == "pan cakes"


def test_terms_mentions_and_summaries_are_the_commands(model, model_dir, df, assets, lexboot, tmp_path):
    reviews, path = assets / "reviews.jsonl", tmp_path / "out.csv"
    lexboot("export", model_dir, "-o", path)
    pd.testing.assert_frame_equal(model.terms(), read_csv(path))
    assert set(model.terms("DISH")["label"]) == {"DISH"}

    lexboot("tag", model_dir, reviews, "-o", path)
    mentions, written = model.tag(df, text_field="words"), read_csv(path)
    assert list(mentions)[:5] == list(df) and mentions["date"].dtype == df["date"].dtype
    pd.testing.assert_frame_equal(mentions.iloc[:, 5:], written.iloc[:, 5:])
    assert list(mentions["id"]) == list(written["id"])

    lexboot("summarize", model_dir, reviews, "--by", "restaurant", "--by-month", "date", "-o", path)
    summary, written = (
        model.summarize(df, text_field="words", by="restaurant", by_month="date"),
        read_csv(path),
    )
    assert list(summary) == list(written)
    pd.testing.assert_frame_equal(summary.iloc[:, :11], written.iloc[:, :11])


def test_strings_and_empty_cells_are_tagged(model):
    found = model.tag(pd.Series([None, "The pizza was cold.", pd.NA, float("nan")]))
    assert found[["review_number", "mention"]].values.tolist() == [[2, "pizza"], [2, "cold"]]
    assert list(model.tag("The pizza was cold.")["polarity"]) == ["negative", "negative"]
    assert model.tag(["We went."]).empty and model.tag([]).empty and model.summarize([]).empty
    named = pd.DataFrame({"text": ["Good soup"], "label": [7]}, index=pd.Index(["a"], name="key"))
    assert model.tag(named)[["key", "label", "lexboot_label"]].values.tolist()[1] == ["a", 7, "DISH"]


def test_explain_and_evaluate_are_the_commands(model, model_dir, assets, lexboot):
    assert model.explain("pizzas") + "\n" == lexboot("explain", model_dir, "pizzas").stdout
    assert repr(model.explain("pizza")).startswith("pizza (noun): DISH")
    terms, spans = assets / "gold_terms.tsv", assets / "gold.jsonl"
    printed = json.loads(lexboot("evaluate", model_dir, "--terms", terms, "--spans", spans, "-o", "-").stdout)
    scores = model.evaluate(terms=pd.read_csv(terms, sep="\t"), spans=pd.read_json(spans, lines=True))
    scores = scores.set_index(["gold_data", "label"])
    assert scores.loc[("terms", "DISH"), "AveP"] == printed["terms"]["DISH"]["AveP"]
    assert scores.loc[("spans", "(all)"), "F1"] == printed["spans"]["(all)"]["F1"]


@pytest.mark.parametrize(
    "given",
    [
        {"accept": {"DISH": "moon cake"}, "reject": {"DISH": ["salmon"]}},
        {"decisions": {"DISH": {"moon cake": "accept", "salmon": False}}},
        {"decisions": [("DISH", "moon cake", "yes"), {"label": "DISH", "term": "salmon", "decision": "no"}]},
        {
            "decisions": pd.DataFrame(
                {"label": "DISH", "term": ["moon cake", "salmon", "soup"], "decision": ["y", "n", None]}
            )
        },
    ],
    ids=["keywords", "mapping", "rows", "frame"],
)
def test_decisions_are_python_values_and_need_no_new_index(learn, given, caplog):
    model = learn()
    caplog.set_level(logging.INFO, "spacy_lexboot")
    assert "salmon" in model.lexicon and model.decide(**given) is model
    assert "Growing the labels" in caplog.text and "Counting terms" not in caplog.text
    assert "moon cake" in model.lexicon and "salmon" not in model.lexicon
    changes = model.changes().set_index("term")["change"]
    assert (changes["moon cake"], changes["salmon"]) == ("added by you", "removed by you")
    assert len(model.decisions()) == 2


def test_answered_questions_and_an_edited_table_are_decisions(learn):
    model = learn()
    asked = model.suggest(label="ASPECT", count=3)
    model.decide(asked.assign(decision=["accept", "reject", ""]))
    terms = model.terms()
    model.decide(terms[terms["term"] != "salmon"])
    assert list(model.decisions()["term"]) == [*asked["term"][:2], "salmon"]


def test_the_index_is_reused_only_for_the_same_reviews(df, tmp_path, caplog):
    caplog.set_level(logging.INFO, "spacy_lexboot")

    def is_indexed(reviews, seeds, **options):
        caplog.clear()
        entries = api.learn(reviews, {"DISH": seeds}, **options).lexicon.entries
        return "Counting terms" in caplog.text, entries

    texts, path = list(df["words"][:150]), tmp_path / "reviews.txt"
    assert is_indexed(texts, ["pizza"])[0]
    again, entries = is_indexed(list(texts), ["soup", "cup of tea"])
    assert not again and is_indexed(texts, ["soup", "cup of tea"], keep_index=False) == (True, entries)
    path.write_text("\n".join(texts), "utf-8")
    assert [is_indexed(path, ["pizza"])[0] for _ in range(2)] == [True, False]
    path.write_text("\n".join(texts).replace("pizza", "pitza"), "utf-8")
    assert is_indexed(path, ["pitza"])[0]


def test_a_loaded_model_learns_again_as_the_first_would(learn, df, tmp_path):
    first = learn(decisions={"DISH": {"pizza": "reject"}}).add({"DISH": ["Moonbeam Melt"]})
    first.threshold = 0.6
    first.save(tmp_path / "model")
    loaded, undo = api.load(tmp_path / "model"), {"DISH": {"pizza": "forget"}}
    with pytest.raises(LexbootError, match="`reviews="):
        loaded.decide(undo)
    loaded.decide(undo, reviews=df, text_field="words", rating_field="mark")
    assert loaded.lexicon.entries == first.decide(undo).lexicon.entries
    assert (loaded.threshold, loaded.lexicon["pizza"].origin) == (0.6, "seed")
    assert "moonbeam melts" in loaded.lexicon
    loaded.save(tmp_path / "model")


def test_saving_never_drops_another_models_decisions(learn, tmp_path):
    learn(decisions={"DISH": {"salmon": "reject"}}).save(tmp_path / "model")
    with pytest.raises(LexbootError, match=r"salmon.*`fresh=True`"):
        learn().save(tmp_path / "model")
    learn(previous=tmp_path / "model").save(tmp_path / "model")
    assert "salmon" not in api.load(tmp_path / "model").lexicon
    learn().save(tmp_path / "model", fresh=True)
    assert "salmon" in api.load(tmp_path / "model").lexicon


def test_a_saved_model_holds_no_word_that_it_only_read(learn, tmp_path):
    model = learn()
    model.tag(["Zanzibarian pizza"])
    model.save(tmp_path / "model")
    strings = json.loads((tmp_path / "model/vocab/strings.json").read_bytes())
    assert not {"Zanzibarian", "tiramisu"} & set(strings)


def test_the_jobs_without_a_model(df, tmp_path):
    groups = api.suggest(df, text_field="words")
    assert api.preprocess(df, tmp_path / "corpus", text_field="words") == len(df)
    model = api.learn(tmp_path / "corpus", dict(zip(groups["group"], groups["terms"], strict=True)))
    assert model.labels == tuple(groups["group"])
    menu = api.add(pd.DataFrame({"term": ["Moonbeam Melt"], "label": ["DISH"]}), tmp_path / "menu")
    assert list(menu.tag("Two moonbeam melts")["term"]) == ["Moonbeam Melt"]
    model.report(df, text_field="words", output=tmp_path / "report.html")
    assert "margherita" in (tmp_path / "report.html").read_text("utf-8")


def test_a_gold_list_holds_what_the_default_method_can_learn(sample_texts, sample_lexicon):
    assert "mac and cheese" in sample_lexicon
    terms = [entry for entry in sample_lexicon if entry.unit != "expression"]
    listed = set(map(sample_lexicon.spelling.key, api.sample(sample_texts)["term"]))
    assert [e.term for e in terms if sample_lexicon.spelling.key(e.term) not in listed] == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m, df: m.tag(df), "'words'.*`text_field="),
        (lambda m, df: m.tag("reviews of june.csv"), "does not exist"),
        (lambda m, df: m.tag([1]), r"reviews\[0\] is a int"),
        (lambda m, df: m.terms("FOOD"), "DISH, ASPECT"),
        (lambda m, df: m.terms(threshold="high"), "`threshold="),
        (lambda m, df: m.summarize(df, text_field="words", near=2), "`near="),
        (lambda m, df: m.evaluate(), "`terms="),
        (lambda m, df: m.decide({"DISH": ["soup"]}), "Map each label"),
        (
            lambda m, df: api.learn(df, {"A": ["soup"]}, text_field="words", rating_field="id_"),
            "`rating_field=",
        ),
        (lambda m, df: m.nlp.get_pipe("lexicon_bootstrapper").fit(df, {"A": ["soup"]}), "a column"),
    ],
)
def test_errors_name_python_arguments(model, df, call, message):
    with pytest.raises(LexbootError, match=message) as error:
        call(model, df.drop(columns="id"))
    assert " --" not in str(error.value)


def test_the_command_line_names_its_own_options(refused, model_dir, tmp_path):
    (tmp_path / "a.csv").write_text("words,day\nsoup,01/02/2026\n")
    arguments = "summarize", model_dir, tmp_path / "a.csv", "--by-month", "day"
    assert "Name one with --text-field." in refused(*arguments)
    assert "--day-first or --month-first" in refused(*arguments, "--text-field", "words")
    assert "`lexboot learn`" in refused("export", tmp_path, "-o", "-")


def test_every_job_keeps_to_the_models_threshold(model, lexboot, sample_texts, tmp_path):
    model.threshold = 0.9
    model.save(tmp_path / "model")
    expected = {entry.term for entry in model.tagger.lexicon.trusted(threshold=0.9)}
    assert len(expected) < len(model.tagger.lexicon)
    exported = lexboot("export", tmp_path / "model", "-o", "-").stdout.splitlines()[1:]
    assert {line.split("\t")[1] for line in exported} == expected == set(model.terms()["term"])
    lexboot("suggest", tmp_path / "model", "-o", tmp_path / "asked.csv")
    asked = read_csv(tmp_path / "asked.csv")
    assert list(asked["now"] == "in") == [term in expected for term in asked["term"]]
    assert model.tag(sample_texts)["score"].min() >= 0.9


def test_what_is_exported_at_threshold_1_is_tagged(model, sample_texts):
    seeds = set(model.terms(threshold=1)["term"])
    usual, strict = model.tag(sample_texts), model.tag(sample_texts, threshold=1)
    assert set(strict["term"]) == seeds and set(strict["score"]) == {1}
    assert len(strict) >= usual["term"].isin(seeds).sum()


@pytest.mark.parametrize(
    ("text", "polarity", "words"),
    [
        ("The soup was different and too salty.", "negative", "too salty"),
        ("The soup was not too greasy.", "positive", "not too greasy"),
        ("The soup was rarely fresh.", "negative", "rarely fresh"),
        ("The soup wasn't very fresh.", "negative", "wasn't very fresh"),
        ("The soup is never bland.", "positive", "never bland"),
        ("The soup could have been better.", "negative", "could have been better"),
        ("Do not go. The soup was bland.", "negative", "bland"),
    ],
)
def test_a_summary_quotes_the_words_that_made_the_polarity(model, text, polarity, words):
    [row] = model.summarize([text], label="DISH").to_dict("records")
    assert f"{words} (1)" in row[f"{polarity}_words"].split(", ")


@pytest.mark.parametrize("job", ["export", "summarize", "tag", "suggest", "sample"])
def test_a_file_holds_what_its_name_says(job, model, sample_texts, tmp_path):
    def write(name):
        owner, reviews = api if job == "sample" else model, [] if job == "export" else [sample_texts[:9]]
        getattr(owner, job)(*reviews, output=tmp_path / name)
        return tmp_path / name

    terms = list(read_csv(write("a.csv"))["term"])
    assert gzip.decompress(write("a.csv.gz").read_bytes()) == (tmp_path / "a.csv").read_bytes()
    assert list(pd.read_parquet(write("a.parquet"))["term"]) == terms
    assert list(pd.read_excel(write("a.xlsx"), keep_default_na=False)["term"]) == terms
    for name in ("a.csv.zip", "a.xls", "a.xlsx.gz"):
        with pytest.raises(LexbootError, match="format"):
            write(name)
        assert not (tmp_path / name).exists()


def test_parquet_keeps_the_types_of_a_reviews_fields(model, tmp_path):
    rows = [
        {"text": "Soup", "n": 1, "x": 1, "id": 2**70, "mixed": 1},
        {"text": "Soup", "x": 0.5, "mixed": "a"},
    ]
    model.tag(rows, output=tmp_path / "a.parquet")
    first, second = (row.fields for row in read_rows(tmp_path / "a.parquet"))
    assert [first[name] for name in ("n", "x", "id", "mixed")] == [1, 1.0, str(2**70), "1"]
    assert [second[name] for name in ("n", "x", "id", "mixed")] == [None, 0.5, None, "a"]


@pytest.mark.parametrize(
    "seeds",
    [
        {"DISH": ["pizza"], "ASPECT": ["pizzas"]},
        {"DISH": {"seeds": ["pizza"], "reject": ["pizzas"]}},
        {"DISH": ["soup", "meat ball"], "ASPECT": ["staff", "meatballs"]},
        {"DISH": ["soup", "loaf"], "ASPECT": ["staff", "loaves"]},
    ],
)
def test_two_spellings_of_a_term_cannot_contradict_each_other(sample_texts, seeds):
    with pytest.raises(LexbootError, match="are one term"):
        api.learn([*sample_texts, "We had a loaf."], seeds)


def test_a_noun_and_an_adjective_of_one_stem_are_two_terms(sample_texts):
    model = api.learn(sample_texts, {"DISH": ["soup", "sweets"], "TASTE": ["sweet", "salty"]})
    assert model.labels == ("DISH", "TASTE")


def test_fit_keeps_known_terms(sample_texts):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexicon_tagger").add_terms({"DISH": ["Moonbeam Melt"], "SHOP": ["Acme"]})
    nlp.add_pipe("lexicon_bootstrapper").fit(sample_texts, {"DISH": ["pizza"]})
    doc = nlp("Acme's moonbeam melt or pizza")
    assert [span.text for span in doc.spans["lexicon"]] == ["Acme", "moonbeam melt", "pizza"]


def test_a_lexicon_is_a_collection_that_prints_briefly(model):
    lexicon = model.lexicon
    assert len(lexicon) == len(list(lexicon)) == len(model.terms())
    assert "Pizzas" in lexicon and "yesterday" not in lexicon and lexicon["Pizzas"].label == "DISH"
    nearest = lexicon.most_similar("waiter", 5)
    assert {"waitress", "server"} & {entry.term for entry, _ in nearest}
    assert [cosine for _, cosine in nearest] == sorted((cosine for _, cosine in nearest), reverse=True)
    parts = (
        model,
        lexicon,
        lexicon.spelling,
        lexicon.mentions,
        lexicon.word_classes,
        *dict(model.nlp.pipeline).values(),
    )
    assert max(len(repr(part)) for part in parts) < 150 and "DISH" in repr(model)
    assert "<td>&lt;b&gt;</td>" in model.add({"<b>": ["x"]})._repr_html_()


def test_span_extensions_survive_a_docbin(model):
    [doc] = DocBin(docs=[model.nlp("The pizza was not fresh.")]).get_docs(spacy.blank("en").vocab)
    pizza, fresh = group = doc.spans["lexicon"]
    assert [span._.lexboot_score for span in group] == list(group.attrs["scores"])
    assert (pizza._.lexboot_polarity, fresh._.lexboot_polarity) == (None, "negative")
    assert (pizza._.lexboot_source, doc[0:1]._.lexboot_score) == ("lexicon", None)


def test_a_tagger_can_be_made_directly(sample_lexicon):
    nlp = spacy.blank("en")
    doc = api.LexiconTagger(nlp, lexicon=sample_lexicon, annotate_ents=True)(nlp("Good pizza"))
    assert [span.label_ for span in doc.ents] == ["SUBJECTIVE", "DISH"]


def test_the_package_has_a_version_and_completes_its_names(lexboot):
    assert lexboot("--version").stdout.split() == ["spacy-lexboot", version("spacy-lexboot")]
    assert api.__version__ == version("spacy-lexboot") and {"learn", "Model"} <= set(dir(api))


@pytest.mark.slow
def test_pandas_is_imported_only_for_a_data_frame(model_dir, tmp_path):
    code = (
        "import sys, spacy_lexboot as api; model = api.load(sys.argv[1]);"
        "model.tag(['Good soup'], output=sys.argv[2]); model.explain('soup'); print('pandas' in sys.modules);"
        "model.terms(); print('pandas' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, model_dir, tmp_path / "a.csv"], text=True)
    assert printed.split() == ["False", "True"]


def test_learning_again_keeps_prepare_and_refuses_fields_without_reviews(assets, sample_texts, tmp_path):
    first = api.learn(sample_texts, assets / "seeds.yml", prepare=True, output=tmp_path / "model")
    assert api.load(tmp_path / "model").learn(sample_texts).lexicon.entries == first.lexicon.entries
    with pytest.raises(LexbootError, match="Add `reviews="):
        first.learn(text_field="body")


def test_a_sentence_that_ends_as_a_file_name_is_a_review(model):
    assert "pizza" in list(model.tag("The pizza is not listed in menu.csv")["mention"])
