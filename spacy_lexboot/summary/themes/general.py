"""What themes take from general language. Anything can be dear, dirty or slow, whatever its domain."""

# Each quality has the nouns that name it, and then the adjectives that judge it.
QUALITIES = {
    "en": {
        "price": (
            "price cost",
            """affordable cheaper cheapest costly economical exorbitant expensive inexpensive overpriced
            priced pricey pricier pricy""",
        ),
        "cleanliness": (
            "cleanliness dirt hygiene",
            "clean dirty dusty filthy grimy grubby immaculate messy smelly spotless stained tidy unclean",
        ),
        "noise": ("noise", "loud noisy quiet"),
        "crowding": ("crowd", "congested crowded overcrowded packed uncrowded"),
        "size": ("size", "bulky cramped roomy small spacious tiny"),
        "waiting": ("wait delay", "delayed late punctual timely"),
        "speed": ("speed", "fast prompt quick slow sluggish speedy"),
        "comfort": ("comfort", "comfortable comfy uncomfortable"),
        "safety": ("safety", "dangerous safe unsafe"),
        "reliability": ("reliability", "defective dependable faulty inconsistent reliable unreliable"),
        "condition": ("", "broken dated durable flimsy outdated rundown shabby sturdy worn"),
        "choice": ("choice option selection variety", "extensive limited varied"),
        "ease of use": ("", "complicated confusing cumbersome intuitive"),
    }
}
# Nouns for the whole of whatever is reviewed, and nouns too vague to be a theme.
WHOLES = {"en": frozenset("brand business company experience item place product stuff thing".split())}
VAGUE = {
    "en": frozenset(
        "bit day idea job kind lot part person point quality reason side type way week month year".split()
    )
}
# A reviewer calls the whole thing "this X", and a part of it "the X".
DEMONSTRATIVES = {
    "en": "this",
    "ca": "aquest aquesta",
    "da": "denne dette",
    "de": "diese diesem diesen dieser dieses",
    "es": "este esta",
    "fr": "ce cet cette",
    "it": "questo questa",
    "nb": "denne dette",
    "nl": "deze dit",
    "pt": "este esta esse essa neste nesta",
    "sv": "denna detta",
}
