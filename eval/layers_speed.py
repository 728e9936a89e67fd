"""What each optional layer adds to the processor time of a parse. Run with `python -m`."""

import time

from eval.layers_corpora import redocred
from umrparse.encoder.encoder import Encoder
from umrparse.layers.results import OPTIONAL_LAYERS
from umrparse.layers.stage import OptionalLayers
from umrparse.pipeline import Pipeline
from umrparse.scoring.text_table import Table

_DOCUMENTS = 30


def main() -> None:
    texts = [" ".join(w for s in gold["sents"] for w in s) for gold in redocred("dev")[:_DOCUMENTS]]
    pipeline, encoder = Pipeline(), Encoder()
    start = time.process_time()
    documents = [pipeline(text) for text in texts]
    parsing = time.process_time() - start
    states = [encoder.encode([s.words for s in document.sentences]) for document in documents]
    rows = []
    for name in OPTIONAL_LAYERS:
        start = time.process_time()
        layers = OptionalLayers([name])
        loaded = time.process_time()
        for document, own in zip(documents, states, strict=True):
            layers.add(document.sentences, own, document)
        added = (time.process_time() - loaded) / parsing
        rows.append([name, f"{loaded - start:.1f} s", f"{added:.1%}"])
    print(f"{sum(len(text.split()) for text in texts)} words parsed in {parsing:.1f} s")
    print(Table(["layer", "loading", "added to the parse"], rows))


if __name__ == "__main__":
    main()
