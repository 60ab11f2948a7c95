"""Fit the network that reads opinions: python opinion_network/fit.py DATA_DIR

README.md says what DATA_DIR holds. It needs the `fitting` extra, and takes half an hour on two cores.
"""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from examples import (
    Examples,
    examples_of,
    general_words,
    learn_lexicon,
    parse_marks,
    read_json,
    read_lines,
    tag,
)
from teacher import Teacher
from variations import vary

from spacy_lexboot.opinions import network
from spacy_lexboot.opinions.inputs import FIXED_ROWS
from spacy_lexboot.opinions.pairing import PAIR_ROWS

WIDTH, BETWEEN = 48, 16
BATCH_WORDS, BATCH_PAIRS = 2048, 1536
STEPS = 12000
DROPOUT, WORD_DROPOUT = 0.15, 0.15
VIEW_SHARES = (0.35, 0.3, 0.1, 0.08, 0.1, 0.07)  # how often a review is seen in each of `Examples.views`
LINK_WEIGHT = 1.5
VARIATIONS = 10  # of each short example
REPEATS = (2, 1, 2, 3, 1, 2, 1)  # in an epoch, of each set of `read_sets`


def initial_weights(words: int) -> dict[str, Any]:
    """Random weights for a network that knows this many `words`."""
    draw, layers = np.random.default_rng(0).normal, len(network.DILATIONS)
    weights = {
        "embeddings": draw(0, 0.1, (FIXED_ROWS + words + 1, WIDTH)),
        "filters": draw(0, (3 * WIDTH) ** -0.5 / 2, (layers, 3, WIDTH, WIDTH)),
        "biases": np.zeros((layers, WIDTH)),
        "verdicts": draw(0, 0.05, (WIDTH, network.BEGINS + 1)),
        "verdict_biases": np.zeros(network.BEGINS + 1),
        "between": draw(0, 0.1, (WIDTH, BETWEEN)),
        "pair_hidden": draw(0, 0.05, (3 * WIDTH + BETWEEN, WIDTH)),
        "pair_embeddings": draw(0, 0.1, (PAIR_ROWS, WIDTH)),
        "pair_output": draw(0, 0.1, WIDTH),
    }
    return {name: jnp.asarray(values, jnp.float32) for name, values in weights.items()}


def batches(sets: list[tuple[Examples, int]]) -> Iterator[dict[str, Any]]:
    """Pack random reviews into batches of one size. Each set comes with its repeats in an epoch."""
    draw, reviews = np.random.default_rng(0), []
    for own, repeats in sets:
        by_review = np.argsort(own.owners[own.pairs.first], kind="stable")
        bounds = own.owners[own.pairs.first][by_review].searchsorted(np.arange(own.owners.max() + 2))
        places = (own.owners >= 0).nonzero()[0]
        for words in np.split(places, np.diff(own.owners[places]).nonzero()[0] + 1):
            number = own.owners[words[0]]
            if len(words) < BATCH_WORDS / 2:
                reviews += [(own, words, by_review[bounds[number] : bounds[number + 1]])] * repeats
    batch, words_used, pairs_used = _empty_batch(), 0, 0
    for _ in count():
        for number in draw.permutation(len(reviews)):
            own, words, pairs = reviews[number]
            if words_used + len(words) > BATCH_WORDS or pairs_used + len(pairs) > BATCH_PAIRS:
                batch["features"][-1, draw.random(BATCH_WORDS) < WORD_DROPOUT * batch["is_open"]] = FIXED_ROWS
                yield batch
                batch, words_used, pairs_used = _empty_batch(), 0, 0
            at, pairs = slice(words_used, words_used + len(words)), pairs[:BATCH_PAIRS]
            batch["features"][:, at] = own.views[draw.choice(len(VIEW_SHARES), p=VIEW_SHARES)][:, words]
            batch["owners"][at], batch["is_open"][at] = words_used, own.is_open[words]
            batch["verdicts"][at], batch["begins"][at] = own.verdicts[words], own.begins[words]
            at = slice(pairs_used, pairs_used + len(pairs))
            for column, values in zip(batch["pairs"][:-1], own.pairs[:-1], strict=True):
                column[at] = values[pairs] - words[0] + words_used
            batch["pairs"].features[at], batch["is_linked"][at] = (
                own.pairs.features[pairs],
                own.is_linked[pairs],
            )
            words_used, pairs_used = words_used + len(words), pairs_used + len(pairs)


def _empty_batch() -> dict[str, Any]:
    return {
        "verdicts": np.zeros((BATCH_WORDS, network.BEGINS), np.float32),
        "begins": np.zeros(BATCH_WORDS, np.float32),
        "is_open": np.zeros(BATCH_WORDS, bool),
        "features": np.zeros((7, BATCH_WORDS), np.int32),
        "owners": np.full(BATCH_WORDS, -1, np.int32),
        "pairs": network.Pairs(*np.zeros((5, BATCH_PAIRS), np.int32), np.zeros((BATCH_PAIRS, 4), np.int32)),
        "is_linked": np.full(BATCH_PAIRS, -1, np.int32),
    }


def add_from(total: Any, values: Any, to: slice, is_cut: Any) -> Any:
    """What `network._add_from` does, as a new array."""
    return total.at[to].add(values * ~is_cut[:, None])


def loss(weights: dict[str, Any], batch: dict[str, Any], masks: Any) -> Any:
    """The cross-entropy of a batch's verdicts, beginnings and links. `masks` has each layer's dropout."""
    layers = iter(masks)
    states = network.encode(
        weights, batch["features"], batch["owners"], lambda seen: seen * next(layers), add_from
    )
    logits, is_word = network.word_logits(weights, states), batch["owners"] >= 0
    verdicts = optax.softmax_cross_entropy(logits[:, : network.BEGINS], batch["verdicts"])
    begins = optax.sigmoid_binary_cross_entropy(logits[:, network.BEGINS], batch["begins"])
    links = optax.sigmoid_binary_cross_entropy(
        network.link_logits(weights, states, batch["pairs"]), batch["is_linked"] > 0
    )
    total = (is_word * (verdicts + begins * (1 - batch["verdicts"][:, network.NOTHING]))).sum()
    return (total + LINK_WEIGHT * (links * (batch["is_linked"] >= 0)).sum()) / BATCH_WORDS


def fit(sets: list[tuple[Examples, int]], words: int) -> dict[str, Any]:
    """Fit the weights by AdamW, with a warm-up and a cosine decay."""
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0),
        optax.adamw(optax.warmup_cosine_decay_schedule(0, 5e-3, 200, STEPS), weight_decay=0.1),
    )

    @jax.jit
    def step(weights: Any, state: Any, batch: Any, masks: Any) -> Any:
        value, gradients = jax.value_and_grad(loss)(weights, batch, masks)
        updates, state = optimiser.update(gradients, state, weights)
        return optax.apply_updates(weights, updates), state, value

    weights, draw, losses = initial_weights(words), np.random.default_rng(1), []
    state = optimiser.init(weights)
    # Drawing new masks for each step would take as long as the step.
    pool = (draw.random((32 * BATCH_WORDS, WIDTH)) >= DROPOUT) / np.float32(1 - DROPOUT)
    for number, batch in zip(range(1, STEPS + 1), batches(sets), strict=False):
        starts = draw.integers(len(pool) - BATCH_WORDS, size=len(network.DILATIONS))
        weights, state, value = step(weights, state, batch, [pool[at : at + BATCH_WORDS] for at in starts])
        losses.append(float(value))
        if number % 1000 == 0:
            print(f"step {number}: loss {np.mean(losses[-1000:]):.3f}", flush=True)
    return weights


def read_sets(data: Path, teach: Any = Teacher) -> tuple[list[tuple[Examples, int]], list[str]]:
    """Return the examples from the folder `data` and from this one, and the network's vocabulary."""
    home, beauty, rated = (
        read_json(data / f"dmaste-{n}.jsonl.gz") for n in ("home", "beauty", "home-unlabelled")
    )
    folder = Path(__file__).parent
    long_lines = [
        line for name in ("written", "services", "products") for line in read_lines(folder / f"{name}.tsv")
    ]
    lines = read_lines(folder / "constructions.tsv") + read_lines(folder / "negation.tsv")
    written, short = list(parse_marks(long_lines)), list(parse_marks(lines))
    varied = list(parse_marks(vary(lines, long_lines + lines, VARIATIONS)))
    # The network must do with a good lexicon and with a poor one.
    large, small = (
        learn_lexicon([*home, *beauty, *written, *short], rated),
        learn_lexicon(beauty, rated[:1500]),
    )
    gold = [tag(large, rows) for rows in (home, beauty, written, short)]
    vocabulary, silver = general_words(gold), tag(large, rated)
    sets = [examples_of(each, vocabulary) for each in (*gold, tag(small, beauty), tag(large, varied))]
    sets.append(examples_of(silver, vocabulary, teach(gold).label(silver)))
    return list(zip(sets, REPEATS, strict=True)), vocabulary


def main(data: str) -> None:
    sets, vocabulary = read_sets(Path(data))
    weights = {name: np.asarray(values, np.float16) for name, values in fit(sets, len(vocabulary)).items()}
    np.savez_compressed(network.WEIGHTS_FILE, words=np.array(vocabulary), **weights)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
