"""What reviews say about each term and theme: figures with intervals, by segment and over time."""
