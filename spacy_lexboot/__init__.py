"""Learn domain lexicons and extraction patterns from a few seed words, and tag text with them."""
