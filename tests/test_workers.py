"""Worker processes: the user's code in them, their number, and their end."""

import multiprocessing
import signal
import subprocess
import sys
from functools import partial

import pytest
from custom_pipeline import custom_model
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_lexboot import load
from spacy_lexboot.opinions.context import ContextReader
from spacy_lexboot.workers import Workers

STALLING = """
import sys, time
from spacy.language import Language

@Language.component("stall", retokenizes=True)
def stall(doc):
    print("stalled", file=sys.stderr, flush=True)
    time.sleep(600)
"""


@pytest.mark.slow
@pytest.mark.parametrize("start", sorted({"spawn", multiprocessing.get_start_method()}))
def test_workers_run_the_users_components(model_dir, lexboot, tmp_path, monkeypatch, start):
    monkeypatch.setattr("multiprocessing.get_context", partial(multiprocessing.get_context, start))
    monkeypatch.setattr("spacy_lexboot.tagging.rows.BATCH_REVIEWS", 1)
    lexboot("tag", *custom_model(model_dir, tmp_path), "-o", tmp_path / "tagged.csv", "--n-process", 2)
    assert (tmp_path / "tagged.csv").read_text("utf-8").count("DISH,pizza") == 2


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_no_worker_outlives_a_stopped_command(model_dir, tmp_path, name):
    (tmp_path / "stall.py").write_text(STALLING)
    (tmp_path / "reviews.txt").write_text("We had pizza.\n" * 2000)
    model = load(model_dir, code=tmp_path / "stall.py")
    model.nlp.add_pipe("stall", first=True)
    model.save(tmp_path / "model")
    command = "-m spacy_lexboot tag model reviews.txt -o out/tagged.jsonl --code stall.py --n-process 2"
    with subprocess.Popen(
        [sys.executable, *command.split()], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        assert any(b"stalled" in line for line in process.stderr)
        process.send_signal(signal.Signals[name])
        _, said = process.communicate(timeout=60)  # which waits for every process that holds the pipe
    assert process.returncode == -signal.Signals[name]
    if name == "SIGTERM":
        assert not said.replace(b"stalled", b"").strip() and not (tmp_path / "out").exists()


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    monkeypatch.setattr("os.process_cpu_count", lambda: 128)
    monkeypatch.setattr("sys.platform", "win32")
    assert [Workers(asked).count for asked in (-1, 100, 4)] == [61, 61, 4]


def test_opinions_are_read_with_one_blas_thread_and_the_hosts_number_returns(sample_nlp, monkeypatch):
    def threads():
        return {library["num_threads"] for library in threadpool_info() if "numpy" in library["filepath"]}

    read, seen = ContextReader.__call__, []
    monkeypatch.setattr(ContextReader, "__call__", lambda *given: seen.append(threads()) or read(*given))
    with threadpool_limits(2, "blas"):
        before = threads()
        sample_nlp("The pizza was bland.")
        assert seen == [{1} if before else set()] and threads() == before
