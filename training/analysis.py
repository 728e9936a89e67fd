"""Training documents over syntactic words, cached on disk."""

import hashlib
import pickle
from functools import cache

from training.paths import WORK
from umrparse.document import Document
from umrparse.syntax.analyser import Analyser


@cache
def _analyser() -> Analyser:
    return Analyser()


def analysed(document: Document) -> Document:
    """`Analyser.analyse`, so that models train on the analyses that they will be given."""
    digest = hashlib.sha256(repr(document).encode()).hexdigest()[:24]
    path = WORK / "analysed" / f"{digest}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(_analyser().analyse(document)))
    result: Document = pickle.loads(path.read_bytes())
    return result
