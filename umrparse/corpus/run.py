"""A corpus run: every document that still needs it is parsed and written to its own file."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

from umrparse.corpus.identity import recipe, settings_identity
from umrparse.corpus.ledger import State
from umrparse.corpus.output import OutputFolder
from umrparse.corpus.sources import Item
from umrparse.corpus.work import Failure, Task
from umrparse.corpus.workers import Workers
from umrparse.errors import InputError

# These would fail every later document too.
_FATAL = frozenset({errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO})


@dataclass(slots=True)
class Summary:
    """Counts of documents, and one line for each that failed."""

    parsed: int = 0
    done_before: int = 0
    corrected: int = 0
    failures: list[str] = field(default_factory=list)


class CorpusRun:
    """`summary` is up to date at all times, also after `run` was interrupted."""

    def __init__(self, task: Task, output: OutputFolder, advance: Callable[[], object]) -> None:
        self.summary = Summary()
        self._task, self._output, self._advance = task, output, advance
        self._identity = settings_identity(task.settings)
        self._recipes: dict[str, str] = {}

    def run(self, items: Iterable[Item | InputError], workers: Workers) -> None:
        with closing(workers(self._task, self._unfinished(items))) as outcomes:
            for item, outcome in outcomes:
                made_by = self._recipes.pop(item.name)
                with self._failing_alone(item):
                    if isinstance(outcome, Failure):
                        raise InputError(outcome.reason)
                    # The file may have been edited while its document was being parsed.
                    if self._is_needed(item.name, made_by):
                        self._output.write(item.name, made_by, outcome)
                        self.summary.parsed += 1
                self._advance()

    def _unfinished(self, items: Iterable[Item | InputError]) -> Iterator[Item]:
        """The items to parse, each renamed to its output file."""
        for item in items:
            if isinstance(item, InputError):
                self.summary.failures.append(str(item))
            elif claimed := self._claim(item):
                yield claimed
                continue
            self._advance()

    def _claim(self, item: Item) -> Item | None:
        with self._failing_alone(item):
            name, made_by = self._output.claim(item), recipe(self._identity, item.document)
            if self._is_needed(name, made_by):
                self._recipes[name] = made_by
                return replace(item, name=name)
        return None

    def _is_needed(self, name: str, made_by: str) -> bool:
        state = self._output.state(name, made_by)
        self.summary.done_before += state is State.DONE
        self.summary.corrected += state is State.CORRECTED
        return state is State.FREE

    @contextmanager
    def _failing_alone(self, item: Item) -> Iterator[None]:
        place = f"{item.origin} (id {item.document.id})" if item.document.id else item.origin
        try:
            yield
        except InputError as error:
            self.summary.failures.append(f"{place}: {error.reason}")
        except OSError as error:
            if error.errno in _FATAL:
                raise
            self.summary.failures.append(f"{place}: {error.filename}: {error.strerror}")
