"""UMR 3.0 sentence graphs, for deriving and for measuring the converter's tables."""

from functools import cache

from training.paths import archive_texts
from training.readers.gold_amr import amr_sentences
from umrparse.document import Sentence
from umrparse.formats.umr_reader import read_umr


@cache
def _documents(source: str) -> dict[str, list[Sentence]]:
    return {
        name: read_umr(text, name).document.sentences
        for name, text in archive_texts("umr/sentence-level/umr-3.0-english.tar.xz", ".umr")
        if source in name
    }


def news_and_web(split: str) -> list[list[Sentence]]:
    """The documents of `news` or `web`, which are for development, or of `train`."""

    def split_of(name: str, index: int) -> str:
        is_web = "ldc-wb" in name and index % 5 == 0
        return "news" if "lorelei" in name else "web" if is_web else "train"

    return [
        [sentence for index, sentence in enumerate(sentences) if split_of(name, index) == split]
        for name, sentences in _documents("ldc-").items()
    ]


def little_prince_pairs(split: str) -> list[tuple[Sentence, Sentence]]:
    """The AMR and the UMR of each sentence of an AMR split that has both."""
    by_text = {
        "".join(sentence.words): sentence
        for sentences in _documents("little_prince").values()
        for sentence in sentences
        if sentence.graph
    }
    amrs = amr_sentences(f"little-prince/{split}")
    return [(amr, by_text[text]) for amr in amrs if (text := "".join(amr.words)) in by_text]
