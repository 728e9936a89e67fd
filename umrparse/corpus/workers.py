"""Runs a task on this machine: in this process, or in several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection

from umrparse.corpus.sources import Item
from umrparse.corpus.work import Failure, Task

Outcomes = Generator[tuple[Item, str | Failure], None, None]
Workers = Callable[[Task, Iterator[Item]], Outcomes]
ATTEMPTS = 2
DIED = Failure("the worker died each time it took this document; it may have run out of memory")
# A forked copy of a process that has started threads can hang.
_SPAWN = multiprocessing.get_context("spawn")


def in_process(task: Task, items: Iterator[Item]) -> Outcomes:
    return ((item, task(item.document)) for item in items)


@dataclass(frozen=True, slots=True)
class _Attempt:
    item: Item
    worker: ProcessPoolExecutor
    number: int


def in_processes(task: Task, items: Iterator[Item], *, jobs: int) -> Outcomes:
    """Each process is a pool of its own, so that its death breaks no other's document."""
    lifeline, held_end = _SPAWN.Pipe(duplex=False)
    running: dict[Future[str | Failure], _Attempt] = {}
    idle: list[ProcessPoolExecutor] = []

    def submit(item: Item, number: int) -> None:
        worker = idle.pop() if idle else ProcessPoolExecutor(1, _SPAWN, _start, (lifeline,))
        try:
            running[worker.submit(task, item.document)] = _Attempt(item, worker, number)
        except BrokenProcessPool:  # It died between documents.
            submit(item, number)

    try:
        while True:
            while len(running) < jobs and (item := next(items, None)):
                submit(item, 1)
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                attempt = running.pop(future)
                if not isinstance(future.exception(), BrokenProcessPool):
                    idle.append(attempt.worker)
                    yield attempt.item, future.result()
                elif attempt.number < ATTEMPTS:
                    submit(attempt.item, attempt.number + 1)
                else:
                    yield attempt.item, DIED
    finally:
        for worker in idle:
            worker.shutdown()
        held_end.close()
        for attempt in running.values():
            attempt.worker.shutdown()
        lifeline.close()


def _start(lifeline: Connection) -> None:
    """Runs before torch is imported, which reads its number of threads from the environment."""
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """The pipe closes however the run ends, even by `kill -9`."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
