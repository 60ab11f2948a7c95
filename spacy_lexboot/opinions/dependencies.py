"""What a dependency parse says of a word: what negates it, and which nouns it describes.

The relations are those of Universal Dependencies, and of TIGER, which spaCy's German pipelines use.
"""

from collections.abc import Callable, Container

from spacy.tokens import Token

_SUBJECTS = frozenset(["nsubj", "sb"])
_OBJECTS = frozenset(["obj", "oa", "pd"])
_CONJUNCTS = frozenset(["conj", "cj", "cd"])
_MODIFIERS = frozenset(["amod", "nk"])
# A word in one of these relations lies in the scope of its head's negation.
_PREDICATES = _OBJECTS | {"xcomp", "acomp", "advmod", "mo", "oc"}
_PROPERTIES = frozenset(["nmod", "obl", "obj", "appos"])
_NOUNS = frozenset(["NOUN", "PROPN"])
_VERBS = frozenset(["VERB", "AUX"])
_MOST_STEPS = 4  # up the tree


def relation_of(token: Token) -> str:
    """Return the relation of `token` to its head, without any subtype: "nsubj" for "nsubj:pass"."""
    return token.dep_.partition(":")[0]


def is_negative(token: Token) -> bool:
    """Return whether the parse or the morphology marks `token` as a negator."""
    return token.dep_ in ("ng", "neg") or "Polarity=Neg" in token.morph or "PronType=Neg" in token.morph


def negator_of(token: Token, is_negator: Callable[[Token], bool]) -> Token | None:
    """Return the word that negates `token`, or None. `is_negator` tells which words can."""
    for _ in range(_MOST_STEPS):
        for child in token.children:
            if is_negator(child) and relation_of(child) not in _CONJUNCTS:
                return child
        relation, head = relation_of(token), token.head
        # "Not a good hotel" denies the adjective, but "the good hotel was not near" does not.
        if not (relation in _MODIFIERS or (relation in _PREDICATES and head.pos_ in _VERBS)):
            break
        token = head
    return None


def described_by(token: Token) -> list[Token]:
    """Return the nouns of which `token` may be said, likeliest first."""
    for _ in range(_MOST_STEPS):
        head, own = token.head, arguments_of(token)
        if own:
            return own
        if head == token:
            break
        if head.pos_ in _NOUNS:
            return [head]
        token = head
    return []


def arguments_of(token: Token) -> list[Token]:
    """Return the nouns that are the objects of `token`, if it is a verb, and then its subjects."""
    nouns = [child for child in token.children if child.pos_ in _NOUNS]
    objects = [noun for noun in nouns if relation_of(noun) in _OBJECTS and token.pos_ == "VERB"]
    return objects + subjects_of(token)


def with_conjuncts(noun: Token, opinion: Token) -> list[Token]:
    """Return `noun` and the nouns listed with it, less those that `opinion` parts from it or cannot mean."""
    return [noun] + [
        other
        for other in noun.conjuncts
        if other.pos_ in _NOUNS
        and not noun.i < opinion.i < other.i
        and not any(child.pos_ == "ADJ" and child != opinion for child in other.children)
    ]


def phrase_head(noun: Token, opinion: Token, complements: Container[str]) -> Token:
    """Return the noun that heads the phrase of `noun`, if `opinion` follows the phrase, or else `noun`.

    In "el personal del hotel muy amable", a parser often takes the adjective for the hotel's.

    Args:
        noun: The noun that the parse gives.
        opinion: The word that is said of it.
        complements: The language's words for "of".
    """
    while opinion.i > noun.i > noun.head.i and noun.head.pos_ in _NOUNS:
        if not any(child.text.lower() in complements for child in noun.lefts):
            break
        noun = noun.head
    return noun


def subjects_of(token: Token) -> list[Token]:
    """Return the nouns that are the subjects of `token`."""
    return [child for child in token.children if child.pos_ in _NOUNS and relation_of(child) in _SUBJECTS]


def bearers_of(noun: Token) -> list[Token]:
    """Return the nouns of which `noun` may name a property: "a room of good size", "is in a poor state"."""
    return described_by(noun)[:1] if relation_of(noun) in _PROPERTIES else []


def complements_of(noun: Token) -> list[Token]:
    """Return the nouns that depend on `noun`, as "staff" does in "the manners of the staff"."""
    return [child for child in noun.children if relation_of(child) in ("nmod", "ag") and child.pos_ in _NOUNS]
