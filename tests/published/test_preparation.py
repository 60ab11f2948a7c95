import pytest

from spacy_lexboot.methods.published.preparation import prepare_text


@pytest.mark.parametrize(
    ("text", "prepared"),
    [
        ("mac &amp; cheese%20balls", "mac & cheese balls"),
        ("It is 100%BEEF", "It is 100%BEEF"),
        (
            "Wei\u00dfbier, jalape\u00f1os, jalapen\u0303os, cr\u00e8me",
            "Weissbier, jalapenyos, jalapenyos, creme",
        ),
        ("good ,cheap!The  end.\n\nIt cost $3.50(ok)", "good, cheap! The end. It cost $3.50 (ok)"),
        (
            "I\u2019m sure you'll, but don't. Can't, won't",
            "I am sure you will, but do not. Can not, will not",
        ),
        ("It's Joe's; he'd say it ain't", "It's Joe's; he'd say it ain't"),
        ("THE BOMB EXPLODED.", "the bomb exploded."),
        ("", ""),
    ],
)
def test_the_thesis_s_steps(text, prepared):
    assert prepare_text(text) == prepared
