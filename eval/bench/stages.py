"""Times the API on one input, in a process of its own, and prints the seconds as JSON."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from eval.bench.texts import documents_of
from umrparse.amr.ensemble import Ensemble
from umrparse.convert.converter import Converter
from umrparse.discourse.coreference import CoreferenceParser
from umrparse.discourse.events import EventTagger
from umrparse.discourse.modal import ModalParser
from umrparse.discourse.temporal import TemporalParser
from umrparse.encoder.encoder import Encoder
from umrparse.pipeline import Pipeline
from umrparse.syntax.analyser import Analyser

STAGES = {
    "syntax": (Analyser, "analyse"),
    "encoder": (Encoder, "encode"),
    "AMR ensemble": (Ensemble, "parse"),
    "converter": (Converter, "convert"),
    "events": (EventTagger, "tag"),
    "modal": (ModalParser, "parse"),
    "temporal": (TemporalParser, "parse"),
    "coreference": (CoreferenceParser, "parse"),
}


def main(path: str, *flags: str) -> None:
    seconds: dict[str, float] = defaultdict(float)

    def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **settings: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments, **settings)
            seconds[name] += time.perf_counter() - start
            return result

        return run

    pipeline = timed("loading", Pipeline)(fast="--fast" in flags)
    for name, (stage, method) in STAGES.items():
        setattr(stage, method, timed(name, getattr(stage, method)))
    for text in documents_of(Path(path)):
        timed("all", pipeline)(text)
    json.dump(seconds, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
