import json
import shutil

import numpy as np
import openpyxl
import pytest
import spacy

from spacy_lexboot import LexbootError, read_known_terms, with_known_terms
from spacy_lexboot.lexicon.known import known_terms

MENU = [
    "Moonbeam Melt",
    "Two Birds in a Basket",
    "Zorblax",
    "No. 7",
    "Chef's Folly",
    "Ham, Egg & Wow",
    "Bliss",
]


def tagged(nlp, text):
    doc = nlp(text)
    return [(span.label_, span.id_) for span in doc.spans["lexicon"]]


@pytest.fixture
def menu(tmp_path):
    (tmp_path / "menu.txt").write_text("\n".join(MENU))
    return tmp_path / "menu.txt"


@pytest.mark.parametrize("learned", [True, False])
def test_every_term_is_tagged_wherever_it_stands(model_dir, learned):
    nlp = spacy.load(model_dir) if learned else spacy.blank("en")
    tagger = nlp.get_pipe("lexicon_tagger") if learned else nlp.add_pipe("lexicon_tagger")
    tagger.add_terms({"DISH": MENU, "ROOM": ["back snug"]})
    for frame in ("{}", "We had the {}.", "I would not {} again", "It was very {}!", "the {} guy left"):
        for term in MENU:
            for written in (term, term.lower(), term.replace("'", "\u2019")):
                assert ("DISH", term) in tagged(nlp, frame.format(written)), frame
    assert tagged(nlp, "In the back-snugs.") == [("ROOM", "back snug")]
    assert bool(tagged(nlp, "We had pizza.")) == learned


def test_entries_keep_their_vectors_and_the_users_word_stands(sample_lexicon, caplog):
    doubtful = next(
        e for e in sample_lexicon.entries if e.score < 0.5 and (e.label, e.unit) == ("ASPECT", "noun")
    )
    lexicon = with_known_terms(
        sample_lexicon, {"dish": [*MENU, "zorblaxes", doubtful.term], "NEW": ["pizza"]}
    )
    assert known_terms(lexicon) == {"DISH": [*MENU, doubtful.term]} and "'pizza'" in caplog.text
    assert len(lexicon.vectors) == len(lexicon.entries) == len(sample_lexicon.entries) + len(MENU)
    vectors = {(e.term, e.unit): row for e, row in zip(lexicon.entries, lexicon.vectors, strict=True)}
    assert np.array_equal([vectors[e.term, e.unit] for e in sample_lexicon.entries], sample_lexicon.vectors)
    assert with_known_terms(lexicon, known_terms(lexicon)).entries == lexicon.entries


@pytest.mark.parametrize(
    "terms", [{"A": "pizza"}, {"A": [1]}, {"A": ["tea"], "B": ["Teas"]}, {"A": ["x" * 201]}]
)
def test_bad_terms(terms):
    with pytest.raises(LexbootError):
        with_known_terms(None, terms)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "\ufeffHam, Egg\r\n\r\nCafé Melt\r\n", {"label": "DISH"}),
        ("a.csv", '"Ham, Egg"\nCafé Melt\n', {"label": "DISH"}),
        ("a.csv", "Label;Term\nDISH;Ham, Egg\nDISH ;Café Melt\n", {}),
        ("a.csv", 'Price,Item\n4,"Ham, Egg"\n5,Café Melt\n', {"label": "DISH", "term_field": "item"}),
    ],
)
def test_lists_as_people_save_them(tmp_path, name, content, options):
    (tmp_path / name).write_bytes(content.encode())
    assert read_known_terms(tmp_path / name, **options) == {"DISH": ["Ham, Egg", "Café Melt"]}


def test_unclear_lists_are_refused(refused, menu, tmp_path):
    assert "DISH=" in refused("add", menu, "-o", tmp_path / "model")
    (tmp_path / "menu.csv").write_text("Item,Price\nMelt,4\nBun,5\n")
    book = openpyxl.Workbook()
    for row in (["Price", "Item"], [4, "Melt"]):
        book.active.append(row)
    book.save(tmp_path / "menu.xlsx")
    for name in ("menu.csv", "menu.xlsx"):
        assert "--term-field" in refused("add", f"DISH={tmp_path / name}", "-o", tmp_path / "model")


def test_commands(lexboot, model_dir, menu, tmp_path):
    def terms(*arguments):
        output = lexboot("tag", *arguments, "-", "-o", "-", stdin='{"text": "Pizza or a zorblax?"}').stdout
        return [span["term"] for span in json.loads(output)["spans"]]

    lexboot("add", f"DISH={menu}", "-o", tmp_path / "only")
    lexboot("add", f"DISH={menu}", "--model", model_dir, "-o", tmp_path / "both")
    assert terms(tmp_path / "only") == ["Zorblax"]
    assert terms(tmp_path / "both") == terms(model_dir, "--known", f"DISH={menu}") == ["pizza", "Zorblax"]


def test_adding_in_place_and_learning_again_lose_nothing(lexboot, model_dir, assets, menu, tmp_path):
    model = shutil.copytree(model_dir, tmp_path / "model")
    (tmp_path / "more.txt").write_text("back snug\n")
    lexboot("add", f"DISH={menu}", "-o", model)
    assert len(tagged(spacy.load(model), "Pizza or a zorblax?")) == 2
    learn = "learn", assets / "reviews.jsonl", "--seeds", assets / "seeds.yml", "-o", model
    lexboot(*learn, "--known", f"ROOM={tmp_path / 'more.txt'}")
    kept = known_terms(spacy.load(model).get_pipe("lexicon_tagger").lexicon)
    assert kept == {"DISH": MENU, "ROOM": ["back snug"]}
    for command in (["report", "-o", "-"], ["explain", "Zorblax"], ["export", "-o", "-"]):
        assert "Zorblax" in lexboot(command[0], model, *command[1:]).stdout
    lexboot(*learn, "--fresh")
    assert known_terms(spacy.load(model).get_pipe("lexicon_tagger").lexicon) == {}
