"""The contexts that terms occur in, and the term-by-pattern index."""
