"""Run the shard functions on a Dask cluster whose workers share this machine's files."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import cloudpickle
import dask
from distributed import Client, Future, KilledWorker

from .errors import LexbootError
from .workers import Workers

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKER_SECONDS = 60


class _Shared:
    """A call's shared arguments. Each thread unpacks its own, as a spaCy pipeline has state."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self._own = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shared, (self._packed,)

    def get(self) -> tuple[Any, ...]:
        if not hasattr(self._own, "arguments"):
            self._own.arguments = cloudpickle.loads(self._packed)
        return self._own.arguments


def _call[Result](function: Callable[..., Result], item: Any, shared: _Shared) -> Result:
    return function(item, *shared.get())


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
        try:
            self.client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
        except TimeoutError as error:
            self.close()
            raise LexbootError(f"The scheduler has no workers. Run `dask worker {address}`.") from error
        super().__init__(max(1, sum(self.client.nthreads().values())))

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
        try:
            yield from _ahead(self._submit_all(function, items, shared), 2 * self.count)
        except KilledWorker as error:
            raise LexbootError("Dask workers keep dying on one shard. Give them more memory.") from error

    def _submit_all(
        self, function: Callable[..., Any], items: Iterable[Any], shared: tuple[Any, ...]
    ) -> Iterator[Future]:
        arguments = self._submit(partial(_Shared, cloudpickle.dumps(shared)))
        for item in items:
            if any(isinstance(part, Future) for part in (item if isinstance(item, tuple) else [item])):
                yield self._submit(partial(_call, function), item, arguments)
            else:  # inside a partial, because Dask would search a list of reviews for tasks
                yield self._submit(partial(_call, function, item), arguments)

    def _submit(self, task: Callable[..., Any], *arguments: Any) -> Future:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
            return self.client.submit(task, *arguments, pure=False)


def _ahead(futures: Iterable[Any], count: int) -> Iterator[Any]:
    """Yield the results of `futures` in order, with only `count` submitted ahead, to bound memory."""
    pending: deque[Any] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) > count:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
