"""Run a function over shards, in order: on this machine's cores, or on a Dask cluster."""

import ctypes
import gc
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import chain, islice
from typing import Any

from threadpoolctl import get_cached_controller, threadpool_limits
from tqdm import tqdm

from .errors import LexbootError, logger
from .user_code import pack, unpack

_MOST_WINDOWS_PROCESSES = 61  # that a pool can wait for
_task: tuple[Any, ...] = ()  # the function and its shared arguments, in worker processes only


def one_blas_thread() -> AbstractContextManager[Any]:
    """Hold BLAS to one thread in a block. On small matrices more gain little, and on busy cores they stall.

    The limit is the whole process's, so only the main thread sets it: another might restore a stale one.
    """
    if threading.current_thread() is not threading.main_thread():
        return nullcontext()
    return get_cached_controller().limit(limits=1, user_api="blas")


def _release_memory() -> None:
    """Give freed memory back to the system. glibc keeps each thread's, which can be as much as is in use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _start_worker(task: bytes) -> None:
    global _task
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _task = unpack(task)
    threadpool_limits(1)  # each process has a core, and more BLAS threads would only fight over them
    gc.freeze()  # or each collection would walk all that this process began with
    gc.set_threshold(100_000)  # a batch makes very many small objects, and no cycles


def _end_with_parent() -> None:
    """A worker that outlived a killed parent would wait for ever, and hold the caller's pipes open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_task(item: Any) -> Any:
    function, *shared = _task
    return function(item, *shared)


def _in_processes(task: bytes, items: Iterable[Any], count: int) -> Iterator[Any]:
    _release_memory()
    pool, is_stopped = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(task,)), False
    try:
        yield from pool.map(_run_task, items, buffersize=count + 1)
    except BaseException as error:
        is_stopped = not isinstance(error, Exception)  # by a signal or by the reader, which need not wait
        raise
    finally:
        pool.shutdown(wait=not is_stopped, cancel_futures=True)


def _progress[Result](results: Iterable[Result], step: str | None) -> Iterable[Result]:
    if step is None or not logger.isEnabledFor(logging.INFO):
        return results
    logger.info(step)
    return tqdm(results, unit=" shards", leave=False, disable=None, delay=1)


class Workers:
    """Runs functions over shards on `n_process` of this machine's cores, or on all for -1."""

    def __init__(self, n_process: int = 1) -> None:
        if n_process < 1 and n_process != -1:
            raise LexbootError(f"`n_process=...` is {n_process}: give 1 or more, or -1 for all cores.")
        self.count = (os.process_cpu_count() or 1) if n_process == -1 else n_process
        if sys.platform == "win32":
            self.count = min(self.count, _MOST_WINDOWS_PROCESSES)

    def stream[Result](
        self, function: Callable[..., Result], items: Iterable[Any], *shared: Any, step: str | None = None
    ) -> Iterator[Result]:
        """Yield results in order from worker processes, which suit work that runs in Python.

        Args:
            function: Called as `function(item, *shared)`.
            items: The items, which are read as they are needed.
            *shared: Arguments that are the same for every item.
            step: A name under which to log the step and show its progress.
        """
        yield from _progress(self._run(function, items, shared, processes=True), step)

    def map[Result](
        self, function: Callable[..., Result], kept: Iterable[Any], *shared: Any, step: str | None = None
    ) -> Iterator[Result]:
        """Yield results in order from threads, which suit array work.

        Args:
            function: Called as `function(item, *shared)`.
            kept: The items, which may be what `keep` returned.
            *shared: Arguments that are the same for every item.
            step: A name under which to log the step and show its progress.
        """
        yield from _progress(self._run(function, kept, shared, processes=False), step)

    def keep(
        self,
        function: Callable[..., Any],
        items: Iterable[Any],
        *shared: Any,
        processes: bool = False,
        step: str | None = None,
    ) -> list[Any]:
        """Compute results that stay with the workers. Read them only through `map` and `keep`.

        Args:
            function: Called as `function(item, *shared)`.
            items: The items, which may be what `keep` returned before.
            *shared: Arguments that are the same for every item.
            processes: Use processes instead of threads.
            step: A name under which to log the step and show its progress.

        Returns:
            A handle for each item, in order. On this machine it is the result itself.
        """
        return list(_progress(self._run(function, items, shared, processes), step))

    @contextmanager
    def meanwhile[Result](
        self, function: Callable[..., Result], *arguments: Any
    ) -> Iterator[Callable[[], Result]]:
        """Start `function(*arguments)` in a thread, if a core is free. Call what it yields for the result."""
        if self.count == 1:
            yield partial(function, *arguments)
            return
        with ThreadPoolExecutor(1) as thread:
            yield thread.submit(function, *arguments).result
        _release_memory()

    def close(self) -> None:
        """Release the workers. Local ones hold nothing between calls."""

    def _run[Result](
        self, function: Callable[..., Result], items: Iterable[Any], shared: tuple[Any, ...], processes: bool
    ) -> Iterator[Result]:
        rest = iter(items)
        first = list(islice(rest, self.count))
        count, items = len(first), chain(first, rest)
        if count <= 1:
            yield from (function(item, *shared) for item in items)
        elif processes:
            yield from _in_processes(pack((function, *shared)), items, count)
        else:
            with ThreadPoolExecutor(count) as threads:
                yield from threads.map(lambda item: function(item, *shared), items, buffersize=count)
            _release_memory()
