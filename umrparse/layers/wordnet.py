"""Finds WordNet 3.0 on this machine and opens it with NLTK. Nothing is downloaded."""

import io
import warnings
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from umrparse.errors import ModelError
from umrparse.layers.inventory import entry_of

VERSION = "3.0"
_DEBIAN = Path("/usr/share/wordnet")
_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
# The lexicographer files in the order of lexnames(5WN). Debian leaves out the file that lists them.
CATEGORIES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)


class WordNet(WordNetCorpusReader):  # type: ignore[misc]
    """NLTK's reader, for a folder that holds only the English database."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} {name} 0\n" for n, name in enumerate(CATEGORIES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """The map to other languages' wordnets would need NLTK's own download."""

    def synset_of(self, key: str) -> Any:
        """NLTK's own look-up needs index.sense, which Debian packages apart."""
        senses = self.lemmas(*entry_of(key))
        # Debian's edition has a few senses that Princeton's lacks.
        return next((sense.synset() for sense in senses if sense.key() == key), None)


def _root(folder: Path | None) -> Any:
    if folder is None:
        for name in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
            try:
                return nltk.data.find(name)
            except LookupError:
                continue
        if not _DEBIAN.is_dir():
            raise ModelError(
                "word senses need WordNet 3.0: run `python -m nltk.downloader wordnet`, "
                "install Debian's wordnet-base, or give its folder with --wordnet"
            )
    root = str((folder or _DEBIAN).resolve())
    # NLTK reads corpora only from the folders that are registered with it.
    if root not in nltk.data.path:
        nltk.data.path.append(root)
    return root


def open_wordnet(folder: Path | None = None) -> WordNet:
    """From `folder`, which holds data.noun and the rest; else NLTK's download; else Debian's."""
    root = _root(folder)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            wordnet = WordNet(root, None)
    except (OSError, ValueError, WordNetError) as error:
        raise ModelError(f"{root}: not a WordNet database ({error})") from error
    if (version := wordnet.get_version()) != VERSION:
        raise ModelError(f"{root}: word senses need WordNet {VERSION}, and this is {version}")
    return wordnet
