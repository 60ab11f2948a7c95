"""Short lists of function words for languages other than English. None of these words belongs to a domain."""

from dataclasses import dataclass, fields
from functools import cache

from .spelling import plain_word


@dataclass(frozen=True)
class Grammar:
    """A language's function words, each with and without its accents.

    Attributes:
        determiners: Articles, possessives and demonstratives.
        graders: Adverbs that grade a word or place it in time, and judge nothing: "very", "always".
        excess: Graders that blame: "too".
        hedges: "A bit", which is mostly said of a fault. Its words are joined by "_".
        copulas: Verbs that join a subject to its description, and their auxiliaries.
        additive: "And".
        alternative: "Or".
        contrastive: "But".
        pseudo: Words that cancel the negator before them, as "only" does in "not only".
        negators: "Not", "never", "hardly".
        lacking: Words that say that a thing is missing: "without", "lacks".
        complements: "Of", where a noun phrase has its head first. Empty where the head comes last.
    """

    determiners: frozenset[str] = frozenset()
    graders: frozenset[str] = frozenset()
    excess: frozenset[str] = frozenset()
    hedges: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    additive: frozenset[str] = frozenset()
    alternative: frozenset[str] = frozenset()
    contrastive: frozenset[str] = frozenset()
    pseudo: frozenset[str] = frozenset()
    negators: frozenset[str] = frozenset()
    lacking: frozenset[str] = frozenset()
    complements: frozenset[str] = frozenset()

    @property
    def words(self) -> frozenset[str]:
        """The words of all the lists."""
        return frozenset().union(*vars(self).values())


_LISTS = {
    "ca": {
        "determiners": "el la els les l' un una uns unes seu seva aquest aquesta",
        "graders": "molt força bastant tan més menys sempre també realment totalment prou ja",
        "excess": "massa",
        "hedges": "una_mica un_poc",
        "copulas": "és són era eren està estan estava estaven ser estar estat ha han va van sembla",
        "additive": "i",
        "alternative": "o",
        "contrastive": "però encara malgrat sinó",
        "pseudo": "només",
        "negators": "no mai ni gens poc poca cap tampoc res",
        "lacking": "sense falta falten manca",
        "complements": "de d' del dels",
    },
    "da": {
        "determiners": "en et den det de",
        "graders": "meget rigtig virkelig så særlig helt altid også lidt ret",
        "copulas": "er var være været har blev virker",
        "additive": "og",
        "alternative": "eller",
        "contrastive": "men dog selvom",
        "pseudo": "kun",
        "negators": "ikke aldrig ingen intet hverken",
        "lacking": "uden mangler manglede",
    },
    "de": {
        "determiners": "der die das den dem des ein eine einen einem einer unser unsere mein meine",
        "graders": """sehr so ganz recht ziemlich wirklich echt besonders absolut total etwas immer auch noch
            schon mehr gerade gar eher leider""",
        "excess": "zu allzu",
        "hedges": "ein_wenig ein_bisschen",
        "copulas": "ist sind war waren sein gewesen wird wurde wurden wirkt wirkte scheint",
        "additive": "und sowie",
        "alternative": "oder",
        "contrastive": "aber doch jedoch sondern obwohl allerdings",
        "pseudo": "nur",
        "negators": "nicht nie niemals kein keine keinen keinem keiner nichts kaum weder wenig",
        "lacking": "ohne fehlt fehlte fehlen fehlten",
    },
    "es": {
        "determiners": "el la los las lo un una unos unas su sus mi mis nuestro nuestra este ese esa",
        "graders": """muy bastante tan más menos algo mucho siempre también realmente totalmente
            absolutamente bastantes ya casi incluso además todo""",
        "excess": "demasiado demasiada demasiados demasiadas excesivamente",
        "hedges": "un_poco un_tanto",
        "copulas": """es son era eran fue fueron ser sea sido está están estaba estaban estuvo estar estado
            ha han parece pareció parecía resulta resultó""",
        "additive": "y e",
        "alternative": "o u",
        "contrastive": "pero aunque sino",
        "pseudo": "solo sólo solamente",
        "negators": "no nunca jamás ni nada poco poca pocos pocas ningún ninguna ninguno tampoco apenas",
        "lacking": "sin falta faltan faltaba faltaban faltó carece carecen",
        "complements": "de del",
    },
    "fr": {
        "determiners": "le la les l' un une son sa ses mon ma mes notre nos ce cet cette ces",
        "graders": """très assez si aussi plus moins vraiment plutôt toujours tout totalement
            particulièrement absolument franchement encore déjà même""",
        "excess": "trop excessivement",
        "hedges": "un_peu",
        "copulas": "est sont était étaient être été fut sera a ont semble reste",
        "additive": "et",
        "alternative": "ou",
        "contrastive": "mais cependant pourtant quoique toutefois",
        "pseudo": "seulement que qu'",
        "negators": "ne n' pas non jamais ni rien peu guère aucun aucune",
        "lacking": "sans manque manquent manquait",
        "complements": "de d' du des",
    },
    "it": {
        "determiners": "il lo la i gli le l' un uno una un' suo sua nostro nostra questo questa",
        "graders": "molto abbastanza così più meno davvero veramente piuttosto sempre anche proprio tanto",
        "excess": "troppo troppa troppi troppe",
        "hedges": "un_po' un_po un_poco",
        "copulas": "è sono era erano fu essere stato stata stati state sembra sembrava",
        "additive": "e ed",
        "alternative": "o",
        "contrastive": "ma però tuttavia sebbene",
        "pseudo": "solo soltanto",
        "negators": "non mai né niente nulla poco poca nessun nessuna nessuno neanche",
        "lacking": "senza manca mancano mancava",
        "complements": "di d' del della dello dei delle degli da",
    },
    "nb": {
        "determiners": "en ei et den det de",
        "graders": "veldig svært virkelig så særlig helt alltid også litt ganske",
        "copulas": "er var være vært har ble virker",
        "additive": "og",
        "alternative": "eller",
        "contrastive": "men likevel",
        "pseudo": "bare",
        "negators": "ikke aldri ingen intet verken lite",
        "lacking": "uten mangler manglet",
    },
    "nl": {
        "determiners": "de het een ons onze mijn deze dit die",
        "graders": "heel erg zeer zo echt vrij best nogal redelijk altijd ook nog wel meer helemaal",
        "excess": "te",
        "hedges": "een_beetje",
        "copulas": "is zijn was waren geweest wordt werd lijkt leek",
        "additive": "en",
        "alternative": "of",
        "contrastive": "maar hoewel echter",
        "pseudo": "alleen",
        "negators": "niet nooit geen niets nauwelijks weinig noch",
        "lacking": "zonder ontbreekt ontbrak",
    },
    "pl": {
        "graders": "bardzo dość tak naprawdę całkiem zawsze też trochę bardziej",
        "excess": "zbyt",
        "copulas": "jest są był była było były byli być",
        "additive": "i oraz",
        "alternative": "lub albo",
        "contrastive": "ale jednak choć chociaż lecz",
        "pseudo": "tylko",
        "negators": "nie nigdy ani mało niezbyt",
        "lacking": "bez brak brakuje",
    },
    "pt": {
        "determiners": "o a os as um uma seu sua meu minha nosso nossa este esse essa",
        "graders": "muito bastante tão mais menos realmente totalmente sempre também já",
        "excess": "demasiado excessivamente",
        "hedges": "um_pouco",
        "copulas": "é são era eram foi foram ser sido está estão estava estavam estar parece",
        "additive": "e",
        "alternative": "ou",
        "contrastive": "mas porém embora contudo",
        "pseudo": "só apenas somente",
        "negators": "não nunca jamais nem nada pouco pouca nenhum nenhuma",
        "lacking": "sem falta faltam faltou",
        "complements": "de do da dos das",
    },
    "ro": {
        "determiners": "un o niște",
        "graders": "foarte destul atât mai mereu chiar",
        "excess": "prea",
        "copulas": "este e sunt era erau fost a au pare",
        "additive": "și",
        "alternative": "sau",
        "contrastive": "dar însă deși",
        "pseudo": "doar numai",
        "negators": "nu niciodată nici deloc niciun nicio",
        "lacking": "fără lipsește",
        "complements": "de",
    },
    "ru": {
        "graders": "очень довольно так совсем вполне всегда тоже более самый",
        "excess": "слишком чересчур",
        "copulas": "был была было были быть оказался оказалась",
        "additive": "и",
        "alternative": "или",
        "contrastive": "но однако хотя зато",
        "pseudo": "только",
        "negators": "не нет никогда ни",
        "lacking": "без",
    },
    "sv": {
        "determiners": "en ett den det de",
        "graders": "mycket väldigt riktigt så särskilt helt alltid också lite ganska",
        "excess": "alltför",
        "copulas": "är var vara varit har blev verkar",
        "additive": "och",
        "alternative": "eller",
        "contrastive": "men dock fast",
        "pseudo": "bara",
        "negators": "inte ej aldrig ingen inget inga varken knappast",
        "lacking": "utan saknas saknades",
    },
}
_FALSE_PLAIN_FORMS = frozenset(["and", "ne"])  # of French "n'" and Italian "né", which are other words


@cache
def grammar_of(lang: str) -> Grammar:
    """Return the function words of the language with the code `lang`. An unlisted one has none."""
    lists = _LISTS.get(lang, {})
    return Grammar(*(_spellings(lists.get(field.name, "")) for field in fields(Grammar)))


def _spellings(text: str) -> frozenset[str]:
    return frozenset(text.split()) | ({plain_word(word) for word in text.split()} - _FALSE_PLAIN_FORMS)
