"""Time a command or a function."""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.megabytes:,.0f} MB" if self.megabytes else "")


def command(*arguments: object, folder: Path | None = None) -> Cost:
    """Wall time, and the peak memory of the process and its children, with shared pages counted once."""
    with tempfile.TemporaryFile("w+") as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, arguments)), cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        while True:
            with contextlib.suppress(psutil.TimeoutExpired):
                status = process.wait(0.25)
                break
            with contextlib.suppress(psutil.Error):
                sizes = [each.memory_full_info() for each in (process, *process.children(recursive=True))]
                peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
        seconds = time.perf_counter() - start
        if status:
            output.seek(0)
            raise SystemExit(f"{output.read()}\nFailed: {arguments}")
    return Cost(seconds, peak / 1e6)


Trial = tuple[Callable[[], object], Callable[..., object]]


def in_turns(*trials: Trial) -> list[Cost]:
    """The best of five runs each, taken in turns so that a busy moment hurts all alike.

    A trial's second function is timed, and is given what its first returns.
    """
    times: list[list[float]] = [[] for _ in trials]
    for _ in range(5):
        for own, (prepare, run) in zip(times, trials, strict=True):
            prepared = prepare()
            start = time.perf_counter()
            run(prepared)
            own.append(time.perf_counter() - start)
    return [Cost(min(own)) for own in times]
