"""Where recipes find the corpora and leave their results."""

import os
import tarfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPORA = Path(os.environ.get("UMRPARSE_CORPORA", ROOT / "corpora"))
WORK = ROOT / "work"
WEIGHTS = ROOT / "umrparse" / "weights"


def archive_texts(archive: str, suffix: str = "") -> Iterator[tuple[str, str]]:
    """Yield the name and text of each file in one of the corpora's tar archives."""
    with tarfile.open(CORPORA / archive) as tar:
        for member in tar:
            if member.name.endswith(suffix) and (file := tar.extractfile(member)):
                yield member.name, file.read().decode()
