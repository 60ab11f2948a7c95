"""Choose between this machine's cores and a Dask cluster."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from .errors import LexbootError
from .workers import Workers


@contextmanager
def open_workers(n_process: int, scheduler: str | None = None) -> Iterator[Workers]:
    """Workers for one job.

    Args:
        n_process: How many of this machine's cores to use, or -1 for all.
        scheduler: The address of a Dask scheduler, to use its cluster instead.
    """
    if not scheduler:
        yield Workers(n_process)
        return
    try:
        from .cluster import ClusterWorkers
    except ImportError as error:
        raise LexbootError('`scheduler=...` needs Dask: run `pip install "dask[distributed]"`.') from error
    with closing(ClusterWorkers(scheduler)) as workers:
        yield workers
