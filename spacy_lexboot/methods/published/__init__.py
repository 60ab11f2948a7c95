"""The published methods, built from shared parts on one loop."""
