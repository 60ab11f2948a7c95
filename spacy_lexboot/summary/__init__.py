"""Counts of what reviews say about each term, by group, field and month."""
