"""What words say of a thing in any domain, before a corpus is read."""

from functools import cache

from ..text.dictionary import ADJECTIVE, VERB, is_listed, lemma_of
from ..text.spelling import Spelling, plain_word
from .plain_words import liking_verbs, plain_signs
from .valence import unstretched, valence_of

SURE = 0.35  # the strength from which only ratings can overrule a prior
_LISTED = 0.5  # the strength of a listed word
_AFFIXED = 0.3  # and of a negative affix on a word that has no polarity
_SHORTEST_STEM = 4  # letters

# For each language, words of praise and of blame beyond the plainest. The English ones are mostly those that
# VADER lacks or rates weakly.
_WORDS = {
    "en": (
        """accessible accommodating accurate affordable airy ample attentive authentic consistent convenient
        comfy cosy courteous cozy decent dependable durable effortless exceptional exquisite fast
        flawless functional handy heavenly immaculate impeccable incredible inexpensive informative intuitive
        inviting knowledgeable memorable modern organized personable phenomenal plentiful polite practical
        professional prompt quick quiet reasonable refreshing reliable responsive roomy seamless sleek smooth
        solid spacious speedy spotless stable stellar stunning sturdy stylish thorough tidy timely
        unbeatable unforgettable unique unpretentious versatile""",
        """abysmal appalling arrogant atrocious bland broken bulky clumsy clunky cluttered condescending
        costly cramped crowded cumbersome dated defective dingy dismissive drab expensive faulty filthy flimsy
        forgettable grimy lacking lackluster late loud mediocre meh messy musty noisy outdated
        pretentious pricey pricy rotten rusty shabby shoddy skimpy sloppy slow sluggish smelly snobby
        stale stingy stuffy subpar surly tacky tedious worn""",
    ),
    "ca": ("agradable amable net còmode", "brut car lent sorollós"),
    "de": ("angenehm freundlich sauber", "enttäuschend mangelhaft schmutzig teuer langsam laut kaputt"),
    "es": (
        "agradable amable bonito limpio cómodo rápido",
        "decepcionante mediocre sucio caro lento ruidoso roto",
    ),
    "fr": ("agréable aimable beau propre rapide", "décevant déçu médiocre sale cher lent bruyant cassé"),
    "it": ("bello piacevole gentile pulito", "deludente mediocre sporco caro lento rumoroso rotto"),
    "nl": ("mooi fijn prettig vriendelijk schoon snel", "teleurstellend matig vies duur traag kapot"),
    "pt": ("agradável simpático bonito limpo rápido", "decepcionante sujo caro lento barulhento"),
}
# Prefixes that turn an adjective into its opposite.
_PREFIXES = {
    "en": "un in im ir il dis non",
    "ca": "in im ir des",
    "da": "u",
    "de": "un in",
    "es": "in im ir des",
    "fr": "in im ir des de mal",
    "it": "in im ir s dis",
    "nb": "u",
    "nl": "on in",
    "pl": "nie",
    "pt": "in im ir des",
    "ro": "ne in im",
    "ru": "не",
    "sv": "o",
}


@cache
def _signs(lang: str) -> dict[str, int]:
    lists = zip(_WORDS.get(lang, ("", "")), (1, -1), strict=True)
    signs = {plain_word(word): sign for words, sign in lists for word in words.split()} | plain_signs(lang)
    return signs if lang == "en" else signs | dict.fromkeys(liking_verbs(lang), 1)


def prior_of(word: str, lang: str, spelling: Spelling) -> float:
    """Return how positive a word is in general use: from -1 to 1, or 0 if that is not known.

    Args:
        word: The word, in plain form.
        lang: Its language.
        spelling: Gives the lemma of a word that is not English.
    """
    if lang != "en":
        stem = spelling.stem(word)
        return _LISTED * next((s for each, s in _signs(lang).items() if spelling.stem(each) == stem), 0)
    forms = (word, *unstretched(word))
    return next((prior for form in forms if (prior := _known(form) or _derived(form))), 0.0)


def opposed_stems(word: str, lang: str) -> list[str]:
    """Return what is left of a plain `word` without each negative prefix of the language `lang`."""
    stems = [word[len(prefix) :] for prefix in _PREFIXES.get(lang, "").split() if word.startswith(prefix)]
    return [stem.lstrip() for stem in stems if len(stem) >= _SHORTEST_STEM]


def uninflected(word: str) -> str:
    """Return the lemma of a plain English `word` if it is a comparative or a verb's form, else the word."""
    return lemma_of(word, ADJECTIVE) or lemma_of(word, VERB) or word


def _known(word: str) -> float:
    for form in (word, uninflected(word)):
        if sign := _signs("en").get(form):
            return _LISTED * sign
    return valence_of(word)


def _derived(word: str) -> float:
    """The prior that a word's affixes give it."""
    if word.endswith("less") and len(stem := word.removesuffix("less")) >= _SHORTEST_STEM:
        return -_known(stem) or -_AFFIXED
    for stem in opposed_stems(word, "en"):
        # "In" and "dis" also start many words that deny nothing, such as "invaluable" and "intense".
        is_clear = word.startswith("un")
        if is_listed(stem, ADJECTIVE) or (is_clear and lemma_of(stem, VERB)):
            prior = -_known(stem) or -_AFFIXED
            return prior if is_clear else max(-_AFFIXED, min(_AFFIXED, prior))
    for prefix in ("over", "under"):
        if word.startswith(prefix) and word.endswith("ed") and lemma_of(word[len(prefix) :].lstrip(), VERB):
            return -_LISTED if prefix == "over" else -_AFFIXED
    for suffix, ending in (("ily", "y"), ("ly", ""), ("iness", "y"), ("ness", "")):
        if word.endswith(suffix) and is_listed(stem := word.removesuffix(suffix) + ending, ADJECTIVE):
            return _known(stem)
    return 0.0
