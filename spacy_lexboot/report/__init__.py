"""Views of a lexicon and of tagged reviews, for people."""
