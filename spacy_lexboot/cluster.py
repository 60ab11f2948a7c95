"""Run the shard functions on a Dask cluster whose workers share this machine's files."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

import dask
from distributed import Client, Future, KilledWorker
from distributed.comm import CommClosedError

from .errors import LexbootError
from .user_code import pack, unpack
from .workers import Workers

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKER_SECONDS = 60
_CHECK_SECONDS = 2  # until the first look at whether an awaited task still has a worker


class _Shared:
    """A call's function and shared arguments. Each thread unpacks its own, as a spaCy pipeline has state."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self._own = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shared, (self._packed,)

    def get(self) -> tuple[Any, ...]:
        if not hasattr(self._own, "arguments"):
            self._own.arguments = unpack(self._packed)
        return self._own.arguments


def _call(item: Any, shared: _Shared) -> Any:
    function, *arguments = shared.get()
    return function(item, *arguments)


def _check(kept: Any) -> None:
    """Does nothing, but fails as the task before it did."""


class ClusterWorkers(Workers):
    """The workers of the Dask cluster whose scheduler is at `address`.

    Nothing is scattered: the scheduler holds every task's input, so it can redo a dead worker's share.
    """

    def __init__(self, address: str) -> None:
        try:
            self.client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LexbootError(
                f"No Dask scheduler answers at {address}. Give the address that `dask scheduler` printed."
            ) from error
        self.address = address
        try:
            with self._reported():
                self._await_a_worker()
                self.count = max(1, sum(self.client.nthreads().values()))
        except BaseException:
            self.close()
            raise

    def keep(
        self,
        function: Callable[..., Any],
        items: Iterable[Any],
        *shared: Any,
        processes: bool = False,
        step: str | None = None,
    ) -> list[Any]:
        """Return futures whose results stay on the cluster.

        The arguments are those of `Workers.keep`, except that `processes` is ignored.
        """
        kept = []

        def submitted() -> Iterator[Future]:
            for future in self._submit_all(function, items, shared):
                kept.append(future)
                yield future

        list(self.map(_check, submitted(), step=step))
        return kept

    def close(self) -> None:
        """Disconnect from the scheduler."""
        self.client.close()

    def _run[Result](
        self, function: Callable[..., Result], items: Iterable[Any], shared: tuple[Any, ...], processes: bool
    ) -> Iterator[Result]:
        pending: deque[Future] = deque()
        with self._reported():
            for future in self._submit_all(function, items, shared):
                pending.append(future)
                if len(pending) > 2 * self.count:  # only so many are submitted ahead, to bound memory
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())

    def _result(self, future: Future) -> Any:
        """Await a task. The scheduler alone would keep it for ever once the last worker is gone."""
        seconds = _CHECK_SECONDS
        while True:
            try:
                return future.result(timeout=seconds)
            except TimeoutError:
                if future.status == "error":  # the task's own
                    return future.result()
            self._await_a_worker()
            seconds *= 2  # so that even a slow download of the result can finish

    def _await_a_worker(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
        except TimeoutError as error:
            raise LexbootError(f"The scheduler has no workers. Run `dask worker {self.address}`.") from error

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise LexbootError("Dask workers keep dying on one shard. Give them more memory.") from error
        except Exception as error:
            # Dask raises any of several errors, by what the client was doing when the connection broke.
            if self.client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                raise
            raise LexbootError(
                f"The connection to the Dask scheduler at {self.address} was lost. "
                "Start it and its workers, and run this again."
            ) from error

    def _submit_all(
        self, function: Callable[..., Any], items: Iterable[Any], shared: tuple[Any, ...]
    ) -> Iterator[Future]:
        arguments = self._submit(partial(_Shared, pack((function, *shared))))
        for item in items:
            if any(isinstance(part, Future) for part in (item if isinstance(item, tuple) else [item])):
                yield self._submit(_call, item, arguments)
            else:  # inside a partial, because Dask would search a list of reviews for tasks
                yield self._submit(partial(_call, item), arguments)

    def _submit(self, task: Callable[..., Any], *arguments: Any) -> Future:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
            return self.client.submit(task, *arguments, pure=False)
