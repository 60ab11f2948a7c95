"""A model with components that only `--code` defines."""

from spacy_lexboot import load

CODE = """
from spacy.language import Language
from spacy.tokens import Doc

Doc.set_extension("respelling", default=("pzza", "pizza"))

@Language.component("respell", retokenizes=True)
def respell(doc):
    return Doc(doc.vocab, doc.text.replace(*doc._.respelling).split())

@Language.factory("unchanged", retokenizes=True)
def make_unchanged(nlp, name):
    return lambda doc: doc
"""


def custom_model(model_dir, folder):
    """Return arguments for `lexboot tag`, with two reviews in which only those components find "pizza"."""
    code = model_dir.with_name(
        "code.py"
    )  # one path for all tests, as spaCy takes a factory from one file only
    code.write_text(CODE)
    (folder / "reviews.txt").write_text("We had the pzza  today\nWe ate the pzza  today\n")
    model = load(model_dir, code=code)
    model.nlp.add_pipe("respell", first=True)
    model.nlp.add_pipe("unchanged", first=True)
    model.save(folder / "custom")
    return [folder / "custom", folder / "reviews.txt", "--code", code]
