"""Seeds, the learned lexicon, its storage and its exports."""
