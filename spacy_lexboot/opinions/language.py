"""The language in which a lexicon's opinions are read."""

from ..lexicon.lexicon import Lexicon
from ..text.foreign import likeliest_language

_COMMONEST = 100  # context words, which are enough to tell a language by


def language_of(lexicon: Lexicon) -> str:
    """Return the code of the language from which `lexicon` was learned, or "xx" if that cannot be told."""
    if "language" in lexicon.meta:
        return lexicon.meta["language"]
    # Earlier releases did not store it. A published method's spelling is not English in any language.
    if lexicon.spelling.english or not lexicon.needs_tags or lexicon.meta.get("method") == "published":
        return "en"
    return likeliest_language(lexicon.mentions.words[:_COMMONEST] if lexicon.mentions else ()) or "xx"
