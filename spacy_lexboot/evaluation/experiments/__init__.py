"""The experiments of Ahmadi (2012, chapter 5), on any corpus and gold list."""
