"""The benchmark's inputs: Wikipedia text from Re-DocRED, on which no model was trained."""

import gzip
import json
from pathlib import Path

from training.paths import CORPORA

SHORT_DOCUMENTS = 1000


def _articles() -> list[list[str]]:
    files = (CORPORA / f"relations/re-docred/{split}_revised.json.gz" for split in ("test", "dev"))
    entries = (entry for path in files for entry in json.loads(gzip.decompress(path.read_bytes())))
    return [[" ".join(words) for words in entry["sents"]] for entry in entries]


def write_inputs(folder: Path) -> dict[str, Path]:
    """Each input by its title."""
    articles = _articles()
    sentences = [sentence for article in articles for sentence in article]
    inputs = {}
    for title, count in (
        ("one sentence", 1),
        ("one article", 25),
        ("500 sentences", 500),
        ("5,000 sentences", 5000),
    ):
        inputs[title] = folder / f"{count}.txt"
        # The 500 are a sample of the 5,000, so that their rates compare.
        chosen = sentences[: 5000 : 5000 // count] if count >= 500 else sentences[:count]
        inputs[title].write_text("\n\n".join(chosen), encoding="utf-8")
    corpus = inputs[f"{SHORT_DOCUMENTS:,} short documents"] = folder / "short.jsonl"
    entries = enumerate(articles[:SHORT_DOCUMENTS])
    lines = (json.dumps({"id": str(number), "text": " ".join(own[:3])}) for number, own in entries)
    corpus.write_text("\n".join(lines), encoding="utf-8")
    return inputs


def documents_of(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return (
        [json.loads(line)["text"] for line in text.splitlines()]
        if path.suffix == ".jsonl"
        else [text]
    )


def word_count(path: Path) -> int:
    """Re-DocRED is tokenised, so punctuation marks count as words."""
    return sum(len(text.split()) for text in documents_of(path))
