"""The five English documents of UMR v1.0 (Bonn et al. 2024), fetched once into the user's cache."""

import hashlib
import logging
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from umrparse.errors import InputError
from umrparse.formats.files import write_whole

logger = logging.getLogger(__name__)

_COMMIT = "2aaf4b6eafe499e633358e3dce1371c569c69cb1"
ADDRESS = f"https://raw.githubusercontent.com/umr4nlp/umr-data/{_COMMIT}/english/umr_data"
SHA256 = {
    "english_umr-0001.umr": "4f7cdc53744fa6bd78c72eb176a1cc119f005e38581cc902923cab691b9dc67b",
    "english_umr-0002.umr": "56eadb6315f28fe623c7154f0c43f3d7b8d7889a9185cfa481c6081047ba4710",
    "english_umr-0003.umr": "ed28ea9784ca6d8b114537fb537a81f0456e3613cb784fc8aa29abccf3ae6451",
    "english_umr-0004.umr": "e17208482910671d25408e1ab57138973ab8c4fbbff53137a191a452b53ab78a",
    "english_umr-0005.umr": "381752239cd899ea869f9edeff60f02f739f149cb25ceab1a4310b90bee4353e",
}
_TIMEOUT_SECONDS = 30
_MAX_BYTES = 1_000_000


def fetch_release() -> Path:
    """The folder that holds the documents. Only a missing or damaged one is downloaded."""
    folder = user_cache_path("umrparse") / "umr-v1.0-english"
    for name, checksum in SHA256.items():
        path = folder / name
        if not (path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum):
            content = _download(f"{ADDRESS}/{name}", checksum)
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, content.decode())
    return folder


def _download(url: str, checksum: str) -> bytes:
    logger.info("downloading %s", url)
    advice = "give a copy of the corpus with --gold"
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_MAX_BYTES)
    except (OSError, HTTPException) as error:
        raise InputError(f"cannot download {url} ({error}); {advice}") from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise InputError(f"{url} does not have the expected checksum; {advice}")
    return content
