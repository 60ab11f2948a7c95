"""Finding and scoring spans, and linking opinions."""
