"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest
from custom_pipeline import custom_model

from spacy_lexboot import LexbootError
from spacy_lexboot.cluster import ClusterWorkers

pytestmark = pytest.mark.slow

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, {}
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        deadline = time.monotonic() + 60
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]

    def start(self, *arguments):
        log = self.stack.enter_context((self.folder / "log.txt").open("a"))
        command = [*DASK, *map(str, arguments), *LOCAL]
        process = self.stack.enter_context(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))
        self.stack.callback(process.kill)
        return process

    def have_two_workers(self):
        while len(self.workers) < 2:
            name = f"worker-{time.monotonic_ns()}"
            options = ["--name", name, "--no-nanny", "--nthreads", 1, "--local-directory", self.folder]
            self.workers[name] = self.start("worker", self.address, *options)
        with closing(ClusterWorkers(self.address)) as workers:
            workers.client.wait_for_workers(2, timeout=60)

    def kill_the_holder(self, client, future):
        """Kill the worker that holds this finished task's result."""
        address = client.who_has([future])[future.key][0]
        process = self.workers.pop(client.scheduler_info()["workers"][address]["name"])
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("dask"), stack)


@pytest.fixture
def kill_at_task(cluster, monkeypatch):
    """kill_at_task(n): a worker dies when the n-th task from now is done, and its results die with it."""
    submit, left = ClusterWorkers._submit, [0]

    def submit_and_kill(self, *arguments):
        future = submit(self, *arguments)
        left[0] -= 1
        if left[0] == 0:
            future.exception()
            cluster.kill_the_holder(self.client, future)
        return future

    monkeypatch.setattr(ClusterWorkers, "_submit", submit_and_kill)
    return lambda number: left.__setitem__(0, number)


def test_each_command_equals_the_local_one_though_a_worker_dies(
    cluster, kill_at_task, assets, tmp_path, lexboot, monkeypatch
):
    monkeypatch.setattr("spacy_lexboot.text.corpus.SHARD_DOCS", 100)
    monkeypatch.chdir(tmp_path)  # the workers run in another folder
    reviews, seeds = assets / "reviews.jsonl", assets / "seeds.yml"
    for command, result, task in [
        (["preprocess", reviews, "-o", "{}-corpus"], "{}-corpus/corpus.json", 3),
        (["learn", "{}-corpus", "-s", seeds, "-o", "{}-model"], "{}-model/lexicon_tagger/lexicon.bin", 60),
        (["tag", "{}-model", reviews, "-o", "{}.jsonl"], "{}.jsonl", 3),
    ]:
        lexboot(*(str(part).format("local") for part in command), "--n-process", 1)
        cluster.have_two_workers()
        kill_at_task(task)
        lexboot(*(str(part).format("dask") for part in command), "--scheduler", cluster.address)
        assert len(cluster.workers) == 1
        assert (tmp_path / result.format("dask")).read_bytes() == (
            tmp_path / result.format("local")
        ).read_bytes()


@pytest.mark.parametrize(
    ("command", "output", "options"),
    [
        ("summarize", "themes.json", ["--themes", "--by", "restaurant", "--period", "quarter"]),
        ("report", "report.html", []),
        ("analyze", "analysis", []),
    ],
)
def test_findings_equal_the_local_ones_though_a_worker_dies(
    cluster, kill_at_task, assets, model_dir, tmp_path, lexboot, monkeypatch, command, output, options
):
    def written(place, *workers):
        folder = tmp_path / place
        folder.mkdir()
        model = [] if command == "analyze" else [model_dir]
        lexboot(command, *model, assets / "reviews.jsonl", "-o", folder / output, *options, *workers)
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    monkeypatch.setattr("spacy_lexboot.tagging.rows.BATCH_REVIEWS", 100)
    local = written("local", "--n-process", 1)
    cluster.have_two_workers()
    kill_at_task(3)
    assert local and written("dask", "--scheduler", cluster.address) == local
    assert len(cluster.workers) == 1


def test_a_workers_error_reaches_the_user(cluster, assets, tmp_path, refused):
    if not cluster.workers:
        cluster.have_two_workers()
    (tmp_path / "a.spacy").write_bytes(b"rubbish")
    given = [tmp_path / "a.spacy", "-s", assets / "seeds.yml", "-o", tmp_path / "model"]
    assert "a.spacy is damaged" in refused("learn", *given, "--scheduler", cluster.address)


def test_workers_run_the_users_components(cluster, model_dir, tmp_path, lexboot):
    if not cluster.workers:
        cluster.have_two_workers()
    given = [*custom_model(model_dir, tmp_path), "-o", tmp_path / "tagged.csv"]
    lexboot("tag", *given, "--scheduler", cluster.address)
    assert (tmp_path / "tagged.csv").read_text("utf-8").count("DISH,pizza") == 2


@pytest.mark.parametrize(("lost", "said"), [("workers", "has no workers"), ("scheduler", "was lost")])
def test_a_lost_cluster_is_an_error(tmp_path, monkeypatch, lost, said):
    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)
        cluster.have_two_workers()
        workers = stack.enter_context(closing(ClusterWorkers(cluster.address)))
        monkeypatch.setattr("spacy_lexboot.cluster._WAIT_FOR_WORKER_SECONDS", 0.2)
        monkeypatch.setattr("spacy_lexboot.cluster._CHECK_SECONDS", 0.1)
        results = workers.stream(time.sleep, [0.3] * 100)
        assert next(results) is None
        for process in cluster.workers.values() if lost == "workers" else [cluster.scheduler]:
            process.kill()
        with pytest.raises(LexbootError, match=said):
            list(results)


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr("spacy_lexboot.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(LexbootError, match="No Dask scheduler answers"):
            ClusterWorkers(f"tcp://127.0.0.1:{unused.getsockname()[1]}")
