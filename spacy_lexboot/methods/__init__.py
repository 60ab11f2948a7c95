"""Methods that turn a corpus and seeds into a lexicon."""
