"""The names under which the components are registered and saved."""

BOOTSTRAPPER, TAGGER = "lexicon_bootstrapper", "lexicon_tagger"

LEXICON_FILE = "lexicon.bin"

# A folder that holds this is a model, which a command may replace.
MODEL_MARKER = f"{TAGGER}/{LEXICON_FILE}"
