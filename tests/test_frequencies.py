import gzip
import json
import random

import pytest

from spacy_lexboot.methods.default import frequencies


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_the_commonest_words_do_not_depend_on_the_tables_order_or_layout(tmp_path, monkeypatch, indent):
    monkeypatch.setattr(frequencies, "_BLOCK_BYTES", 100)
    choose = random.Random(indent or 0)
    words = ["{", "}", ",", "\n", '"', *(f"wörd{number}" for number in range(300))]
    table = {word: -choose.randrange(100) / 4 for word in choose.sample(words, len(words))}
    path = tmp_path / "table.json.gz"
    path.write_bytes(gzip.compress(json.dumps(table, indent=indent).encode() + b"\n"))
    for count in (1, 50, len(table)):
        lowest = sorted(table.values())[-count]
        expected = {word: share for word, share in table.items() if share >= lowest}
        assert frequencies.commonest_words(str(path), count) == expected
