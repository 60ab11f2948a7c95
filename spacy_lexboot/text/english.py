"""Closed lists of general English. None of these words belongs to a domain."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their thier whose ur")
DETERMINERS = _words(
    """this that these those some any each every either neither no another other both all such what
    whatever which several many much more most few fewer less least enough same own"""
)
NUMBERS = _words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million billion"""
)
SUBJECTS = _words("i you he she we they u who im ive youre theyre youll ya")
PRONOUNS = _words(
    """it me him us them em mine yours hers ours theirs myself yourself himself herself itself ourselves
    themselves yourselves whom whoever someone somebody something anyone anybody anything everyone
    everybody everything nobody nothing none ones others thats theres whats y'all"""
)
COPULAS = _words("be is are was were am been being 's 're 'm isnt wasnt arent werent ai")
AUXILIARIES = _words(
    """can could will would shall should may might must do does did ca wo 'll 'd cannot cant wont dont
    didnt doesnt couldnt wouldnt shouldnt havent gonna wanna gotta gon na ta"""
)
HAVE = _words("have has had having 've")
PARTICLES = _words("over under out up off down")
PREPOSITIONS = _words(
    """of in on at by for with without from into onto to about above across after against along alongside
    among amongst around as before behind below beneath beside besides between beyond despite during
    except near per since than through throughout thru till til toward towards unlike until upon versus
    vs via within atop including w"""
)
CONJUNCTIONS = _words("and or nor")
CONNECTIVES = _words(
    """but because cause cuz although though tho if unless whether while whereas when whenever where wherever
    why how however therefore thus otherwise yet plus"""
)
NEGATORS = _words("not n't nt never")
INTENSIFIERS = _words("very so too really quite rather extremely fairly somewhat incredibly kinda sorta")
ADVERBS = _words(
    """also just only even still already again always often sometimes ever here there now then once twice
    soon almost maybe perhaps anyway anyways instead else away together ago anywhere everywhere somewhere
    nowhere elsewhere anymore etc yes yeah oh lol btw aka please"""
)

# The words of one group occur in similar contexts, so the part-of-speech tagger pools their counts.
GROUPS = (
    ARTICLES,
    POSSESSIVES,
    DETERMINERS,
    NUMBERS,
    SUBJECTS,
    PRONOUNS,
    COPULAS,
    AUXILIARIES,
    HAVE,
    PARTICLES,
    PREPOSITIONS,
    CONJUNCTIONS,
    CONNECTIVES,
    NEGATORS,
    INTENSIFIERS,
    ADVERBS,
)
FUNCTION_WORDS = frozenset().union(*GROUPS)

GRADERS = INTENSIFIERS | _words("pretty super more most less bit little")
# Adjectives that pick a thing out or count it. They are no part of its name, and no opinion of it.
LIMITING = _words(
    """first second third last next previous whole entire extra additional usual actual overall particular
    certain various similar multiple numerous single half couple able due later latest earlier former latter
    nearest closest nearby current random assorted unlimited looking sized damn fucking freaking"""
)
# Between a number and a noun, as in "a 20 minute walk", these measure the thing and are no part of its name.
MEASURES = _words(
    """second minute min hour hr day night week month year yr inch foot ft yard mile meter metre mm cm km
    ounce oz pound lb gram mg mcg kg liter litre ml gallon dollar buck cent euro percent degree watt volt
    dozen piece"""
)
# After a noun, as in "the seats outside", these say where or when.
TRAILING = _words("inside outside upstairs downstairs indoors outdoors today tonight yesterday tomorrow wise")
# Multiword adverbs that contain a word which would otherwise be tagged as an adjective.
ADVERBIALS = (
    "as well",
    "kind of",
    "so far",
    "by far",
    "for sure",
    "of course",
    "at best",
    "as far as",
    "as long as",
)
# Opinion words whose polarity is the same in any domain.
PRAISE = _words(
    "good great nice excellent amazing awesome wonderful fantastic perfect best better favorite favourite"
)
BLAME = _words("bad poor terrible horrible awful worse worst")
EVALUATIVE = PRAISE | BLAME
LUKEWARM = _words("ok okay alright average")
LIKING = _words("love like enjoy recommend hate dislike")
# Adjectives that describe, though they are seldom graded.
DESCRIBING = EVALUATIVE | _words(
    """little big large small medium huge tiny giant new real regular normal typical free complimentary
    different fav fave"""
)
OBJECTS = _words("me us him them it this these")
# The function words that can stand inside a proper name, as in "Museum of the City".
NAME_LINKS = _words("of for the on 's")

LIST_LINKS = _words(", and or /")
