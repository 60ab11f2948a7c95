"""Find and score a lexicon's spans, in Docs or in rows."""
