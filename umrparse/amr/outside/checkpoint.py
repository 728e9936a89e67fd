"""Finds an outside model's files: in a folder, in the hub's cache, or by one download."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError

from umrparse.errors import ModelError, UmrparseError
from umrparse.formats.symbols import one_line

HUB_PREFIX = "hf://"
# Any other `owner/name` could as well be a mistyped path, which must not leave the machine.
_AMRBART_OWNER = "xfbai"
_AMRBART_ID = re.compile(rf"{_AMRBART_OWNER}/AMRBART[\w.-]*")
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_PACKED = frozenset({".bin", ".ckpt", ".gz", ".pt", ".safetensors", ".tar", ".tgz", ".zip"})
_CAUSE_CHARACTERS = 200

logger = logging.getLogger(__name__)


@contextmanager
def as_model_error(failure: str) -> Iterator[None]:
    """The model libraries raise every kind of error, down to bare `Exception`."""
    try:
        yield
    except UmrparseError:
        raise
    except Exception as error:
        cause = one_line(str(error).strip().split("\n")[0])[:_CAUSE_CHARACTERS]
        raise ModelError(f"{failure} ({type(error).__name__}: {cause})") from error


class Checkpoint:
    """The files in the folder `name`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def find(self, *names: str) -> Path | None:
        """The first of these files that the checkpoint has."""
        return next((path for name in names if (path := Path(self.name, name)).is_file()), None)

    def file(self, *names: str) -> Path:
        if path := self.find(*names):
            return path
        raise ModelError(f"{self.name} has no {' or '.join(names)}")


class HubCheckpoint(Checkpoint):
    """The files of the hub's repository `name`. The cache also knows which ones it lacks."""

    def find(self, *names: str) -> Path | None:
        with as_model_error(f"could not download {self.name}"):
            cached = {name: try_to_load_from_cache(self.name, name) for name in names}
            for path in cached.values():
                if isinstance(path, str):
                    return Path(path)
            unknown = (name for name, path in cached.items() if path is None)
            return next(filter(None, map(self._download, unknown)), None)

    def _download(self, name: str) -> Path | None:
        logger.warning("Fetching %s of %s from huggingface.co, once.", name, self.name)
        try:
            return Path(hf_hub_download(self.name, name))
        except RemoteEntryNotFoundError:
            return None


def locate(spec: str) -> Path | Checkpoint:
    """The file of AMRs or the model that `spec` names."""
    if spec.startswith(HUB_PREFIX):
        return HubCheckpoint(spec.removeprefix(HUB_PREFIX))
    # Unlike Path's, these checks take an empty or overlong name as one that does not exist.
    place = os.path.expanduser(spec)  # noqa: PTH111
    if os.path.isdir(place):  # noqa: PTH112
        return Checkpoint(place)
    if os.path.exists(place):  # noqa: PTH110
        if Path(place).suffix.lower() in _PACKED:
            raise ModelError(
                f"{spec} is an archive or bare weights: give the unpacked folder of an AMRBART "
                "or amrlib model, or a text file of AMRs"
            )
        return Path(place)
    if _AMRBART_ID.fullmatch(spec) and not Path(_AMRBART_OWNER).exists():
        return HubCheckpoint(spec)
    advice = f"; for a model on the hub, write {HUB_PREFIX}{spec}"
    raise ModelError(f"no file or folder is named {spec!r}{advice * bool(_HUB_ID.fullmatch(spec))}")
