"""The kinds of extraction pattern that the papers use."""
