"""File names for documents' ids."""

import hashlib
import re

_SAFE = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w[\w.@+=-]*", re.IGNORECASE)
_MAX_BYTES = 150


def file_name(document_id: str) -> str:
    """The id itself where every system allows that name, and otherwise one of its own.

    >>> file_name("AP_2024-03.7"), file_name("../../notes")
    ('AP_2024-03.7', 'notes~...')
    """
    if _SAFE.fullmatch(document_id) and len(document_id.encode()) <= _MAX_BYTES:
        return document_id
    readable = "-".join(re.findall("[A-Za-z0-9]+", document_id))[-60:].lstrip("-")
    return f"{readable or 'id'}~{short_hash(document_id)}"


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
