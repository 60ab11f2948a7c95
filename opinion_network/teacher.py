"""Fine-tune MiniLM on the labelled reviews, so that it can label many more for the small network."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from examples import Tagged
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from spacy_lexboot.opinions.network import BEGINS, NOTHING

MODEL, LAYERS, HEADS = "sentence-transformers/all-MiniLM-L6-v2", 6, 12
LENGTH, BATCH = 96, 16  # pieces in a row, and rows in a batch
EPOCHS, LEARNING_RATE = 3, 2e-4

Batch = dict[str, NDArray]


@cache
def _tokenizer() -> Any:
    return Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()


@cache
def _pieces(form: str) -> list[int]:
    return _tokenizer().encode(form, add_special_tokens=False, padding=None).ids[:6] or [100]


def _passages(tagged: Tagged) -> Iterator[list[tuple[int, int]]]:
    """Runs of whole sentences that fit in a row: each piece with its word's place, or -1 after the first."""
    words, passage, whole = tagged.found.words, [], 0
    for place, owner in enumerate(tagged.owners.tolist()):
        pieces = _pieces(form := words.shown(place)) if owner >= 0 else []
        if passage and (owner < 0 or len(passage) + len(pieces) > LENGTH - 2):
            end = whole if owner >= 0 and whole > LENGTH / 4 else len(passage)
            yield [(101, -1), *passage[:end], (102, -1)]
            passage, whole = passage[end:], 0
        passage += [(piece, -1 if number else place) for number, piece in enumerate(pieces)]
        whole = len(passage) if pieces and form[0] in ".!?" else whole


def _batches(sets: list[Tagged], seed: int) -> list[Batch]:
    """Pack the sets' passages into rows, in random order. Each passage attends only to itself."""
    passages = [(each, passage) for each in sets for passage in _passages(each)]
    draw, rows, free = np.random.default_rng(seed), [], []
    for number in draw.permutation(len(passages)):
        tagged, passage = passages[number]
        pieces, places = np.array(passage).T
        verdicts = np.where(places < 0, -1, tagged.verdicts[places])
        columns = np.stack(
            [pieces, np.arange(len(pieces)), 0 * pieces + number, places, verdicts, tagged.begins[places]]
        )
        row = next(
            (n for n in range(max(len(rows) - 200, 0), len(rows)) if free[n] >= len(pieces)), len(rows)
        )
        if row == len(rows):
            rows.append(np.full((len(columns), LENGTH), -1, np.int32))
            free.append(LENGTH)
        rows[row][:, LENGTH - free[row] :][:, : len(pieces)] = columns
        free[row] -= len(pieces)
    rows += [np.full_like(rows[0], -1)] * (-len(rows) % BATCH)
    names = ("pieces", "positions", "passages", "places", "verdicts", "begins")
    stacked = np.stack(rows).reshape(-1, BATCH, len(names), LENGTH)
    return [dict(zip(names, batch.transpose(1, 0, 2), strict=True)) for batch in stacked]


def _logits(weights: dict[str, Any], embedded: Any, batch: Batch) -> Any:
    """BERT's encoder, and a linear layer. `embedded` has each piece's fixed vector."""

    def linear(name: str, values: Any) -> Any:
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normed(name: str, values: Any) -> Any:
        return (
            jax.nn.standardize(values) * weights[f"{name}.LayerNorm.weight"]
            + weights[f"{name}.LayerNorm.bias"]
        )

    states = normed("embeddings", embedded.reshape(BATCH * LENGTH, -1))
    mask = (batch["passages"][:, :, None] == batch["passages"][:, None, :])[:, None]
    for name in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            linear(f"{name}.attention.self.{part}", states).reshape(BATCH, LENGTH, HEADS, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = jax.nn.softmax(jnp.where(mask, query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, -1e9))
        attended = (attention @ value).swapaxes(1, 2).reshape(states.shape)
        states = normed(
            f"{name}.attention.output", states + linear(f"{name}.attention.output.dense", attended)
        )
        hidden = jax.nn.gelu(linear(f"{name}.intermediate.dense", states))
        states = normed(f"{name}.output", states + linear(f"{name}.output.dense", hidden))
    return linear("head", states).reshape(BATCH, LENGTH, -1)


class Teacher:
    """MiniLM, fine-tuned to give each word of the `labelled` sets its verdict."""

    def __init__(self, labelled: list[Tagged]) -> None:
        stored = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self._pieces, self._positions, kinds = (
            stored[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        self._positions = self._positions + kinds[0]
        weights = {name: each for name, each in stored.items() if "encoder" in name or "LayerNorm" in name}
        head = np.random.default_rng(0).normal(0, 0.02, (BEGINS + 1, kinds.shape[1])).astype(np.float32)
        weights |= {"head.weight": head, "head.bias": np.zeros(BEGINS + 1, np.float32)}
        batches = [batch for epoch in range(EPOCHS) for batch in _batches(labelled, epoch)]
        schedule = optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, len(batches) // 15, len(batches))
        optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(schedule, weight_decay=0.01))

        def loss(weights: Any, embedded: Any, batch: Batch) -> Any:
            logits, verdicts = _logits(weights, embedded, batch), batch["verdicts"]
            total = optax.softmax_cross_entropy_with_integer_labels(logits[..., :BEGINS], verdicts.clip(0))
            total += (
                optax.sigmoid_binary_cross_entropy(logits[..., BEGINS], batch["begins"])
                * (verdicts != NOTHING)
                / 2
            )
            return (total * (verdicts >= 0)).mean()

        @jax.jit(donate_argnums=(0, 1))
        def step(weights: Any, state: Any, embedded: Any, batch: Batch) -> Any:
            value, gradients = jax.value_and_grad(loss)(weights, embedded, batch)
            updates, state = optimiser.update(gradients, state, weights)
            return optax.apply_updates(weights, updates), state, value

        state, losses = optimiser.init(weights), []
        for number, batch in enumerate(batches, 1):
            weights, state, value = step(weights, state, self._embedded(batch), batch)
            losses.append(float(value))
            if number % 50 == 0:
                print(
                    f"teacher, step {number} of {len(batches)}: loss {np.mean(losses[-50:]):.3f}", flush=True
                )
        self._weights = weights

    def _embedded(self, batch: Batch) -> NDArray:
        return self._pieces[batch["pieces"]] + self._positions[batch["positions"]]

    def label(self, tagged: Tagged) -> NDArray:
        """Return the logits of each word of `tagged`, with the columns of the small network's."""
        logits, run = np.zeros((len(tagged.owners), BEGINS + 1), np.float32), jax.jit(_logits)
        for batch in _batches([tagged], 0):
            is_word = batch["places"] >= 0
            logits[batch["places"][is_word]] = np.asarray(run(self._weights, self._embedded(batch), batch))[
                is_word
            ]
        return logits
