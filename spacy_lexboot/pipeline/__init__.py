"""The spaCy components and registered functions."""
