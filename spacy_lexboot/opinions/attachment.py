"""Which targets each opinion is about.

The rules read a sketch of the text, with one character for each span or other word: T for a target, O for an
opinion, V for an opinion verb, and the cues of cues.py. So "the fries and shake were not great" is
"dT&TcnO".
"""

import re

_WINDOW = 40  # characters read on each side, so that time follows the text's length

_NOUN = "[NT]{1,4}(?![NT])"
_AND = "[&o]"
_ITEM = f"[dJ]{{0,3}}{_NOUN}"
# A noun with a verb after it opens a new clause, and is no part of the list before it.
_MORE = f"(?:(?:,{_ITEM}){{0,6}},?{_AND}{_ITEM}(?![rz]?[cmhkvVO]))?"
_PHRASES = f"({_NOUN}(?:f{_ITEM})?{_MORE})"
_MODIFIERS = "[drzyOJ]{0,6}"

_BESIDE = re.compile(_PHRASES)
_DESCRIBED = re.compile(f"(?:[,&ob]?r?[OJ]){{0,4}}{_PHRASES}")  # "good, cheap food"
_OBJECT = re.compile(f"(?:&V)?p?{_MODIFIERS}{_PHRASES}(?![cm])")  # "loved the food"
# "happy with the food", "worth the wait", "the best part was the food"
_COMPLEMENT = re.compile(f"(?:&O)?(?:[pf]|(?=d)|N{{0,2}}(?:i[hv]{{1,3}})?c){_MODIFIERS}{_PHRASES}")

# These read backwards, from the opinion to its verb and on to the subject.
_VERB = "[cmv][cmvhkrn]{0,5}(?![cmvhkrn])"
_COPULA = re.compile("[rzn]{0,3}(?:[,&ob]{1,2}[OJ][rzn]{0,3}){0,4}[cm]")
_PREDICATE = re.compile(f"[erzyndaOJ,&ob]*{_VERB}(?:w,?|,(?=[NT]))?")
_BACK = f"{_NOUN}[OJr]{{0,3}}[dy]{{0,3}}"
# "the sauce on the pizza", "the toast with eggs and ham", "the soup we ordered"
_ASIDE = f"{_BACK}(?:p|f(?!N))|[NT]&[NT]p|[vVh]{{1,2}}iw?"
# A noun after a verb or a preposition closes the clause before, and is no part of the subject.
_OTHERS = f"{_AND},?{_BACK}(?:,{_BACK}){{0,6}}(?![dyOJNTcmpvVh,])"
_SUBJECT = re.compile(f"(?:{_ASIDE}){{0,3}}({_BACK}(?:{_OTHERS})?)")
_NEAR = re.compile("[^bT]{0,9}T")  # the last resort, which never crosses a "but"
# "I had the soup. It was cold": an object that ends its sentence, and is the only noun there.
_ANTECEDENT = re.compile(rf"(T){_MODIFIERS}p?[vVh][^.NT]*\.")
_HEAD = re.compile("T(?!T)")


def attach(sketch: str, place: int) -> list[int]:
    """Return the positions in `sketch` of the targets of the opinion at position `place`."""
    after, end = place + 1, place + _WINDOW
    start = max(sketch.rfind(".", max(place - _WINDOW, 0), place), place - _WINDOW)
    back = sketch[place - 1 : start : -1]
    rule = _OBJECT if sketch[place] == "V" else _BESIDE if _COPULA.match(back) else _DESCRIBED
    ahead = rule.match(sketch, after, end)
    if ahead and (found := _heads(sketch, *ahead.span(1))):
        return found
    if ahead and not _COPULA.match(back.lstrip("dO")):  # "a great view", but not "the tea was a great idea"
        return []
    verb = _PREDICATE.match(back)
    subject = verb and _SUBJECT.match(back, verb.end())
    if subject and (found := _heads(sketch, place - subject.end(1), place - subject.start(1))):
        return found
    if (later := _COMPLEMENT.match(sketch, after, end)) and (found := _heads(sketch, *later.span(1))):
        return found
    if ahead or subject:  # it is about a noun that is no target
        return []
    if near := _NEAR.match(back):
        return [place - near.end()]
    if verb and back[verb.end() :] == "t" and sketch[start] == ".":
        before = _ANTECEDENT.match(sketch[start - 1 : max(start - _WINDOW, 0) : -1])
        return [start - before.end(1)] if before else []
    return []


def _heads(sketch: str, start: int, end: int) -> list[int]:
    return [match.start() for match in _HEAD.finditer(sketch, start, end)]
