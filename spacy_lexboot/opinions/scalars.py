"""Adjectives that measure a thing, and so praise or blame by whether more of that thing is good."""

from functools import cache
from typing import NamedTuple

from ..text.spelling import plain_word
from .valence import valence_of

HEIGHT, LENGTH, SIZE = range(3)
_CLEAR_VALENCE = 0.25  # from which a noun names something good or bad in itself


class Scalar(NamedTuple):
    """What an adjective measures, and which end of the scale it is."""

    dimension: int  # HEIGHT, LENGTH or SIZE
    pole: int  # 1 for more, -1 for less


# For each language and dimension, the words for more and the words for less.
_ADJECTIVES = {
    "en": (
        ("high higher highest", "low lower lowest"),
        ("long longer longest lengthy", "short shorter shortest brief"),
        (
            "big bigger biggest large larger largest huge enormous massive",
            "small smaller smallest tiny minimal",
        ),
    ),
    "de": (("hoch", "niedrig gering"), ("lang", "kurz"), ("groß riesig", "klein winzig")),
    "es": (("alto elevado", "bajo"), ("largo", "corto breve"), ("grande enorme", "pequeño mínimo")),
    "fr": (("haut élevé", "bas faible"), ("long", "court bref"), ("grand énorme", "petit minuscule")),
    "it": (("alto elevato", "basso"), ("lungo", "corto breve"), ("grande enorme", "piccolo minimo")),
    "nl": (("hoog", "laag"), ("lang", "kort"), ("groot enorm", "klein")),
    "pt": (("alto elevado", "baixo"), ("longo", "curto breve"), ("grande enorme", "pequeno mínimo")),
}
# For each language, nouns of benefit and nouns of cost.
_NOUNS = {
    "en": (
        """quality value standard life lifespan speed performance capacity range selection variety choice
        space discount saving rating warranty accuracy efficiency reliability""",
        """price pricing cost fee charge bill rate fare tax rent expense wait waiting delay line queue lag
        noise risk distance time deposit surcharge markup consumption maintenance""",
    ),
    "de": ("qualität auswahl leistung", "preis kosten gebühr wartezeit schlange lärm"),
    "es": ("calidad variedad nivel", "precio coste costo tarifa cuenta espera cola fila retraso ruido"),
    "fr": ("qualité choix niveau", "prix coût tarif addition attente queue délai retard bruit"),
    "it": ("qualità scelta livello", "prezzo costo tariffa conto attesa coda ritardo rumore"),
    "nl": ("kwaliteit keuze niveau", "prijs kosten tarief rekening wachttijd rij lawaai"),
    "pt": ("qualidade variedade nível", "preço custo tarifa conta espera fila atraso barulho"),
}


@cache
def scalars_of(lang: str) -> dict[str, Scalar]:
    """Return the scalar adjectives of the language `lang`, by their plain forms."""
    return {
        plain_word(word): Scalar(dimension, pole)
        for dimension, ends in enumerate(_ADJECTIVES.get(lang, ()))
        for words, pole in zip(ends, (1, -1), strict=True)
        for word in words.split()
    }


@cache
def worths_of(lang: str) -> dict[str, int]:
    """Return the general nouns of benefit (1) and of cost (-1) in the language `lang`, in plain form."""
    lists = zip(_NOUNS.get(lang, ("", "")), (1, -1), strict=True)
    return {plain_word(word): worth for words, worth in lists for word in words.split()}


def worth_by_valence(noun: str, lang: str) -> int:
    """Return 1 if a plain `noun` of the language `lang` names a good thing, -1 for a bad one, or else 0."""
    valence = valence_of(noun) if lang == "en" else 0.0
    return (valence >= _CLEAR_VALENCE) - (valence <= -_CLEAR_VALENCE)
