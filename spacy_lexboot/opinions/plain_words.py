"""Each language's plainest words of opinion. They hold in any domain, and start a general label."""

from functools import cache

from ..text import english
from ..text.spelling import plain_word

# For each language: adjectives of praise, adjectives of blame, and the usual forms of the verbs of liking.
_LISTS = {
    "ca": (
        "bo bon bona bé millor excel·lent perfecte genial fantàstic",
        "dolent mal malament pitjor horrible terrible pèssim",
        "agrada agradar agradat encanta encantar recomano",
    ),
    "da": ("god godt bedst fantastisk perfekt dejlig", "dårlig værst elendig", "elsker anbefale"),
    "de": (
        "gut besser beste toll super perfekt ausgezeichnet hervorragend schön",
        "schlecht schlimm schrecklich furchtbar",
        "gefällt gefallen liebe empfehlen empfehle",
    ),
    "es": (
        "bueno buen bien mejor excelente perfecto genial fantástico estupendo maravilloso",
        "malo mal peor horrible terrible pésimo fatal",
        "gusta gustó gustado encanta encantó encantado recomiendo",
    ),
    "fr": (
        "bon bien meilleur excellent parfait génial formidable",
        "mauvais mal pire horrible nul",
        "aime aimé adore adoré apprécié recommande",
    ),
    "it": (
        "buono buon bene migliore ottimo eccellente perfetto fantastico",
        "cattivo male peggiore pessimo orribile terribile",
        "piace piaciuto adoro consiglio",
    ),
    "nb": ("god godt bra best fantastisk perfekt", "dårlig verst elendig", "liker elsker anbefaler"),
    "nl": (
        "goed beter best prima uitstekend perfect geweldig",
        "slecht vreselijk verschrikkelijk",
        "bevalt bevallen genoten aanraden",
    ),
    "pl": ("dobry dobrze świetny doskonały idealny", "zły źle fatalny okropny", "lubię polecam"),
    "pt": (
        "bom boa bem melhor ótimo excelente perfeito maravilhoso",
        "mau mal ruim pior péssimo horrível terrível",
        "gostei gostamos adorei adoro recomendo",
    ),
    "ro": ("bun bine excelent perfect minunat", "rău prost groaznic oribil", "place plăcut recomand"),
    "ru": (
        "хороший хорошо отличный отлично прекрасный лучший",
        "плохой плохо ужасный ужасно худший",
        "нравится понравилось рекомендую",
    ),
    "sv": (
        "bra god bäst utmärkt perfekt fantastisk",
        "dålig sämst hemsk usel",
        "gillar älskar rekommenderar",
    ),
}


@cache
def plain_signs(lang: str) -> dict[str, int]:
    """Return the sign of each plain adjective of praise or blame in the language `lang`."""
    if lang == "en":
        return dict.fromkeys(english.PRAISE, 1) | dict.fromkeys(english.BLAME, -1)
    praise, blame, _ = _LISTS.get(lang, ("", "", ""))
    return {plain_word(word): sign for words, sign in ((praise, 1), (blame, -1)) for word in words.split()}


def liking_verbs(lang: str) -> list[str]:
    """Return the plain verbs of liking in the language `lang`. Only the English ones include dislike."""
    return sorted(english.LIKING if lang == "en" else map(plain_word, _LISTS.get(lang, ("",))[-1].split()))
