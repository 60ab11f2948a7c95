"""Help with choosing seeds and correcting a lexicon: suggestions, explanations and changes."""
