"""Runs a task on a Ray cluster. Documents and outputs travel through Ray: no disk is shared."""

import logging
import socket
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from umrparse.corpus.sources import Item
from umrparse.corpus.work import Failure, Task
from umrparse.corpus.workers import DIED, Outcomes
from umrparse.document import Document
from umrparse.errors import ModelError, UmrparseError

# More than on one machine, since a cluster also loses workers for no fault of a document's.
RETRIES = 3


def on_ray(task: Task, items: Iterator[Item], *, address: str, jobs: int | None = None) -> Outcomes:
    """Keeps `jobs` documents under way, or two for each of the cluster's cores."""
    if not (first := next(items, None)):
        return
    items = chain([first], items)
    paths = {name: v.absolute() for name, v in task.settings.items() if isinstance(v, Path)}
    task = replace(task, settings={**task.settings, **paths})
    ray = _connect(address)
    try:
        # max_calls=0 keeps a worker, and so its models, alive between documents.
        n_gpus = int(str(task.settings.get("device")).startswith("cuda"))
        remote = ray.remote(num_cpus=1, num_gpus=n_gpus, max_calls=0, max_retries=RETRIES)(_run)
        running: dict[Any, Item] = {}
        while True:
            window = jobs or max(2, 2 * int(ray.cluster_resources().get("CPU", 0)))
            while len(running) < window and (item := next(items, None)):
                running[remote.remote(task, item.document)] = item
            if not running:
                return
            first_done, _ = ray.wait(list(running))
            done, _ = ray.wait(list(running), num_returns=len(running), timeout=0)
            for reference in done or first_done:
                yield running.pop(reference), _outcome(ray, reference)
    except ray.exceptions.RayError as error:
        raise UmrparseError(f"Ray at {address}: {_last_line(error)}") from error
    finally:
        ray.shutdown()


def _connect(address: str) -> Any:
    try:
        import ray
    except ImportError:
        raise UmrparseError("--ray needs Ray: pip install 'umrparse[ray]'") from None
    try:
        if address != "auto":
            _knock(address)
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError, ImportError) as error:
        raise UmrparseError(f"cannot reach Ray at {address}: {_last_line(error)}") from error
    return ray


def _knock(address: str) -> None:
    """Ray would try a dead address for minutes, and for `local` start a cluster open to others."""
    parts = urlsplit(address if "//" in address else f"//{address}")
    if not parts.hostname or not parts.port:
        raise ValueError("give a running cluster as HOST:PORT, ray://HOST:PORT or auto")
    socket.create_connection((parts.hostname, parts.port), timeout=10).close()


def _run(task: Task, document: Document) -> str | Failure | ModelError:
    """The error is returned, since Ray would add a traceback to its message."""
    try:
        return task(document)
    except ModelError as error:
        return error


def _outcome(ray: Any, reference: Any) -> str | Failure:
    lost = ray.exceptions
    try:
        outcome: str | Failure | ModelError = ray.get(reference)
    except (lost.WorkerCrashedError, lost.OutOfMemoryError, lost.NodeDiedError):
        return DIED
    if isinstance(outcome, ModelError):
        raise outcome
    return outcome


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
