"""What a worker does with one document, wherever it runs."""

import gc
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from umrparse.document import Document
from umrparse.errors import InputError, ModelError, UmrparseError
from umrparse.formats.outputs import render

Parser = Callable[..., Document]
_loaded: dict[uuid.UUID, Parser] = {}


def load_pipeline(**settings: Any) -> Parser:
    from umrparse.pipeline import Pipeline  # Only a process that parses pays for torch.

    pipeline = Pipeline(**settings)
    gc.freeze()  # Or each full collection walks torch's and the lexicon's objects again.
    return pipeline


@dataclass(frozen=True, slots=True)
class Failure:
    """Why one document has no output."""

    reason: str


@dataclass(frozen=True, slots=True)
class Task:
    """Parses and renders documents. Each process that is sent it loads the models once."""

    load: Callable[..., Parser]
    settings: Mapping[str, Any]
    output_format: str
    key: uuid.UUID = field(default_factory=uuid.uuid4)

    def __call__(self, document: Document) -> str | Failure:
        parser = self._parser()
        try:
            return render(parser(document), self.output_format)
        except ModelError:
            raise
        except InputError as error:
            return Failure(
                f"{error.reason} (text line {error.line})" if error.line else error.reason
            )
        except Exception as error:  # Even a fault of ours must cost no other document.
            return Failure(_described(error))

    def _parser(self) -> Parser:
        if self.key not in _loaded:
            _loaded.clear()
            try:
                _loaded[self.key] = self.load(**self.settings)
            except InputError as error:
                raise ModelError(str(error)) from error
        return _loaded[self.key]


def _described(error: Exception) -> str:
    text = " ".join(str(error).split())
    return text if isinstance(error, UmrparseError) else f"{type(error).__name__}: {text}"
