"""The default method: term vectors from patterns, and self-training against a background class."""
