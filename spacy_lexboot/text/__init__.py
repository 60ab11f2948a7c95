"""The text engine that learning and tagging share: tokens, words, word classes, mentions and terms."""
