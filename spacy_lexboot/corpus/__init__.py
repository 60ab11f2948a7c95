"""Review files and DocBins, read and normalised into arrays."""
