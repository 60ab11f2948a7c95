"""The default method's tuned numbers. docs/method.md explains the method, and docs/figures.md measures it.

A number called EVIDENCE is the count n0 in n / (n + n0): the number of mentions at which a term's own
evidence weighs as much as what it falls back on.
"""

# Multiword expressions. Association is normalised pointwise mutual information.
ASSOCIATION = 0.5
WEAK_ASSOCIATION = 0.4  # enough where hyphens or word order show a name too
STRONG_ASSOCIATION = 0.6  # needed for two nouns, which chunking keeps together anyway
SELDOM = 0.05  # of an expression's mentions
OFTEN = 0.2

# Candidate terms
GRADED_SHARE = 0.12  # of an adjective's mentions after "very" or "was", past which it is gradable
WHOLE_SHARE = 0.2  # of a phrase's mentions, which must be a whole noun phrase
HEAD_SHARE = 0.03  # of a noun's mentions, which must end a noun phrase
BOUND_SHARE = 0.6  # of a term's mentions; with more after one word, it is the tail of a longer term
READING_SHARE = 0.3  # of a word's commonest reading, which its reading as an adjective or a verb needs

# Term vectors
WORD_EVIDENCE = 3  # against the words that share its character n-grams
PHRASE_EVIDENCE = 10  # against its head, and for a trait against the usual rate
PHRASE_SHARE = 0.6  # the most that a phrase's own vector weighs against its head's
LEMMA_SHARE = 0.7  # of an adjective's or verb's vector that it shares with its other inflections
LIST_EVIDENCE = 8  # against its neighbours in lists
LIST_WEIGHT = 4.0
TREND_EVIDENCE = 100  # in terms, for the trend of vectors with frequency
VERB_SPECIFICITY = 0.3  # of the weight that specificity has for a noun
GRADING_WEIGHTS = (1.5, 1.25)  # for adjectives and for verbs, against being judged for a noun

# The graph
NEIGHBOURS = 14
SMOOTHING = 0.8  # the share of a smoothed value that comes from a node's neighbours
DAMPING = 0.95  # the probability that a walk from the seeds goes on

# Breadth
STRAY_SPREAD = 10  # times the other seeds' spread: the rank past which a seed is of another kind
BROAD_SPREAD = 6.5  # times the root of nodes per seed: the spread over which seeds are of many kinds
OPINION_SPREAD = 2  # how many times less spread shows that for opinions
SIZE_FACTOR = 7.0  # times the root of the spread: the expected size of a narrow label
SIZE_PENALTY = 0.1  # the conductance that an edge must save to lie e times as far as expected
CUT_TEMPERATURE = 0.1  # the conductance by which a cut is worse when it is e times less likely
CORE_RANGE = 0.15  # on either side of `core`, over which a label with no clear edge is averaged
BACKGROUND_SHARE = 0.55  # of the nodes, least visited first, that a broad label cannot hold
CLOSED_CONDUCTANCE = 0.2  # under which a broad label is a whole cluster
CLOSED_CORE = 0.85  # the `core` of such a label
GRADABLE_WEIGHT = 0.7  # the probability that an adjective among gradable ones is an opinion
VERBS_PER_SEED = 1.3  # in a label of opinions

# The classifier
CLASS_BALANCE = 0.85  # the power of its size by which a class's weight is divided
TARGET_SHARPNESS = 8  # the power that brings the graph's probabilities near 0 or 1, as examples
GRAPH_SHARPNESS = 3.0  # scales the graph's log odds, which are too even to be taken as they are
GRAPH_EVIDENCE = 50  # for a term's place in the graph, against the classifier
SCORE_EVIDENCE = 0.4  # against a score of 0

# Votes
VOTE_COSINE = 0.3  # under which a seed or a decision says nothing about a term
VOTE_EVIDENCE = 50  # for a whole vote
COMMON_SHARE = 0.0003  # of all words, which in a small corpus is evidence enough
OWN_VOTES = 0.2  # the votes that a term's own score counts for

# Spans
NAME_COUNT = 20  # the whole mentions with which a phrase keeps a classifying adjective that is an opinion
COMPOUND_COUNT = 5  # the whole mentions that a compound of two labels' nouns needs to stay one term
MODIFIER_PENALTY = 4.0  # log odds against a term that only modifies a noun, where seeds seldom do
CONTEXT_CAP = 3.0  # on one context's log odds, either way
CONTEXT_AGAINST = 0.7  # the extra weight of a context that counts against the label
CONTEXT_EVIDENCE = 5  # for a term's score, against one context

# Opinions in context. All but the last are probabilities that the network gives.
LISTED_OPINION = 0.25  # with which a term of the lexicon judges something
UNLIKELY_OPINION = 0.03  # under which a learned term is no span at all
NEW_COMPLAINT = 0.6  # with which other words are a complaint
NEW_PRAISE = 0.85  # higher, as the lexicon already holds most praise
LINK = 0.4
TARGET_SCORE_POWER = 0.1  # how much a noun's own score still counts once an opinion is about it

# Themes
COMPLAINT_WEIGHT = 3  # of a complaint against praise, in how much a topic matters
THEME_SIMILARITY = 0.18  # the mean cosine at which two slight clusters merge
THEME_WEIGHT_PENALTY = (
    1.2  # times the root of the smaller one's share of all opinions, which is added to that
)
THEME_SHARE = 0.007  # of all opinions, which a theme past the first ten needs
SYNONYM_SIMILARITY = 0.55  # the cosine at which two nouns mean much the same
WHOLE_AFTER_THIS = 0.12  # of a noun's mentions, with which it names the product as a whole
THIS_EVIDENCE = 30  # mentions against that, as "this bug" is no whole
WHOLE_ALONE = 0.45  # of the opinions on it, which are a plain word and the only one in their review
BRAND_LIKING = 0.1  # of the opinions on a brand's name, which are verbs of liking
BRAND_SHARE = 0.03  # of all opinions, which are on that name
OWN_OPINION_SHARE = 0.7  # of an opinion word's links, with which it belongs to one theme
FAULT_UNHAPPY = 0.7  # of the reviews that mention a word, for the mention to be a complaint in itself
FAULT_SHARE = 0.05  # of those reviews, in which the word must be read as a complaint too
FAULT_KEYNESS = 10  # how many times as common as in general text the word must be
BLAME_VALENCE = -0.45  # the valence in general English at which a word only blames, and names no fault
