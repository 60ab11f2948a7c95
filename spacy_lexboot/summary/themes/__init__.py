"""Draft themes: named groups of terms that a person can act on."""
