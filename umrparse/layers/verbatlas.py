"""Reads VerbAtlas's frames for PropBank's rolesets. Its licence keeps us from shipping them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from umrparse.errors import InputError
from umrparse.formats.files import read_text


class AtlasFrame(NamedTuple):
    name: str | None
    roles: dict[str, str]


def atlas_frame(frames: dict[str, AtlasFrame], roleset: str) -> AtlasFrame:
    """VerbAtlas names rolesets without their particle: `give.07` for `give_up.07`."""
    return frames.get(re.sub(r"_[^.]*", "", roleset), AtlasFrame(None, {}))


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            yield number, line.strip().split("\t")


def read_verbatlas(folder: Path) -> dict[str, AtlasFrame]:
    """By roleset, from the files VA_frame_ids.tsv and pb2va.tsv of release 1.0.3."""
    names = {cells[0]: cells[1] for _, cells in _rows(folder / "VA_frame_ids.tsv") if cells[1:]}
    frames, path = {}, folder / "pb2va.tsv"
    for number, cells in _rows(path):
        (roleset, _, frame), *roles = (cell.partition(">") for cell in cells)
        if frame not in names:
            reason = "expected a roleset, '>' and a frame that VA_frame_ids.tsv lists"
            raise InputError(reason, str(path), number)
        frames[roleset] = AtlasFrame(names[frame], {f"ARG{n[1:]}": name for n, _, name in roles})
    return frames
