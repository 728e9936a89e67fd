"""What a long document's page costs to write and to read: `python -m eval.viewer_speed`."""

import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from eval.browser import headless_chromium
from training.paths import CORPORA
from umrparse.document import LAYERS, Document, Relation, Sentence
from umrparse.viewer.loading import load_for_viewing
from umrparse.viewer.page import render_page

NEWS = CORPORA / "umr" / "v1.0-english" / "english_umr-0001.umr"
STEPS = 20
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def repeated(document: Document, length: int) -> Document:
    """The document over and over, with new variables in each copy."""
    graphs = [sentence.graph for sentence in document.sentences if sentence.graph]
    sentences: list[Sentence] = []
    while len(sentences) < length:
        names = {v: f"{v}x{len(sentences)}" for graph in graphs for v in graph.nodes}
        for sentence in document.sentences:
            temporal, modal, coref = (
                [
                    Relation(names.get(r.first, r.first), r.label, names.get(r.second, r.second))
                    for r in sentence.layer(layer)
                ]
                for layer in LAYERS
            )
            graph = sentence.graph.renamed(names) if sentence.graph else None
            sentences.append(
                replace(sentence, graph=graph, temporal=temporal, modal=modal, coref=coref)
            )
    return Document(sentences[:length])


def reading_costs(path: Path) -> tuple[float, float]:
    """CPU seconds of the page's main thread: to open it, and to step to the next sentence."""
    with headless_chromium() as browser:
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        session = tab.context.new_cdp_session(tab)
        session.send("Performance.enable")

        def thread_time() -> float:
            tab.evaluate(NEXT_FRAME)
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(float(m["value"]) for m in metrics if m["name"] == "ThreadTime")

        tab.goto(path.as_uri(), timeout=0)
        opened = thread_time()
        for _ in range(STEPS):
            tab.keyboard.press("j")
            tab.evaluate(NEXT_FRAME)
        return opened, (thread_time() - opened) / STEPS


def main() -> None:
    news = load_for_viewing(NEWS)
    print("| Sentences | Writing | Size | Opening | Next sentence |\n" + "| --- " * 5 + "|")
    with TemporaryDirectory() as folder:
        for length in (50, 500):
            document, path = repeated(news, length), Path(folder, "page.html")
            start = time.process_time()
            size = path.write_bytes(render_page(document).encode())
            writing = time.process_time() - start
            opening, step = reading_costs(path)
            cells = f"{writing:.1f} s | {size / 1e6:.1f} MB | {opening:.1f} s | {step * 1e3:.0f} ms"
            print(f"| {length} | {cells} |")


if __name__ == "__main__":
    main()
