"""Word classes, noun phrases and multi-word terms."""
