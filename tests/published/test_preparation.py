import pytest

from spacy_lexboot.methods.published.preparation import prepare_text
from spacy_lexboot.text.spelling import plain


@pytest.mark.parametrize(
    ("text", "prepared"),
    [
        ("mac &amp; cheese%20balls", "mac & cheese balls"),
        ("It is 100%BEEF", "It is 100%BEEF"),
        (
            "Wei\u00dfbier, jalape\u00f1os, jalapen\u0303os, cr\u00e8me",
            "Weissbier, jalapenos, jalapenos, creme",
        ),
        ("good ,cheap!The  end.\n\nIt cost $3.50(ok)", "good, cheap! The end. It cost $3.50 (ok)"),
        (
            "I\u2019m sure you'll, but don't. Can't, won't",
            "I am sure you will, but do not. Can not, will not",
        ),
        ("It's Joe's; he'd say it ain't", "It's Joe's; he'd say it ain't"),
        ("THE BOMB EXPLODED.", "the bomb exploded."),
        ("Cola\u2122 and \uae40\uce58", "Cola\u2122 and \uae40\uce58"),
        ("", ""),
    ],
)
def test_the_thesis_s_steps(text, prepared):
    assert prepare_text(text) == prepared


def test_a_prepared_word_still_matches_its_seed():
    letters = [
        letter for letter in map(chr, [*range(0xC0, 0x500), *range(0x1E00, 0x1F00)]) if letter.isalpha()
    ]
    words = [f"ja{letter}o" for letter in letters]
    assert [word for word in words if plain(prepare_text(word)) != plain(word)] == []
