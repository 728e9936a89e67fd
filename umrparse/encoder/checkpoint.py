"""Finds the pretrained encoder: in a folder, in the hub's cache, or by one download."""

import logging
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from umrparse.errors import ModelError

REPOSITORY = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
WEIGHTS_FILE = "model.safetensors"
TOKENIZER_FILE = "tokenizer.json"

logger = logging.getLogger(__name__)


def encoder_folder() -> Path:
    """The cached snapshot. The network is used only if one of its files is missing."""
    for name in (TOKENIZER_FILE, WEIGHTS_FILE):
        path = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        if not isinstance(path, str):
            return _download()
    return Path(str(path)).parent


def _download() -> Path:
    logger.warning("Downloading the encoder %s (500 MB) from huggingface.co, once.", REPOSITORY)
    try:
        for name in (TOKENIZER_FILE, WEIGHTS_FILE):
            path = hf_hub_download(REPOSITORY, name, revision=REVISION)
    except Exception as error:  # The hub client raises its own, httpx's and the system's errors.
        raise ModelError(
            f"could not download {REPOSITORY} ({type(error).__name__}): check the connection, "
            f"or give a folder that holds {WEIGHTS_FILE} and {TOKENIZER_FILE} with --encoder"
        ) from error
    return Path(path).parent
