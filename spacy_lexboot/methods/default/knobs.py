K = dict(
    whole=0.2, damp=5, own=1.0, head=1.0, mean=1.0, judged=0.2, C=3.0, rounds=8, growth=1.7, first=10, bg=0.5
)
