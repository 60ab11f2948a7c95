"""Polarity, negation, and the links from opinions to their targets."""
