"""The CoNLL-U documents of EWT and GUM, by their official splits."""

import re
from pathlib import PurePosixPath

from training.paths import CORPORA, archive_texts


def ewt_documents(split: str) -> dict[str, str]:
    """Map each document's name to its CoNLL-U text."""
    files = dict(archive_texts("ud/ewt/ewt-sources.tar.gz"))
    by_name = {PurePosixPath(path).name: text for path, text in files.items()}
    names = [PurePosixPath(path).name for path in files[f"file-lists/files.{split}"].split()]
    return {name.removesuffix(".xml.conllu"): by_name[name] for name in names}


def gum_documents(split: str) -> dict[str, str]:
    """Like `ewt_documents`, for the genres whose texts have a stated open licence."""
    sections = (CORPORA / "coref/gum/splits.md").read_text(encoding="utf-8").split("\n## ")
    listed = next(section for section in sections if section.split()[0] == split)
    names = set(re.findall(r"GUM_\w+", listed))
    files = archive_texts("coref/gum/gum-cc-by-and-by-sa.tar.gz", ".conllu")
    return {name: text for path, text in files if (name := PurePosixPath(path).stem) in names}


def sentence_rows(conllu: str) -> list[list[list[str]]]:
    """The ten columns of each syntactic word, sentence by sentence."""
    sentences = (
        [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        for block in conllu.split("\n\n")
    )
    return [rows for rows in sentences if rows]
