"""Other people's AMR parsers as members of the ensemble: their models, or files of their output."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from umrparse.amr.outside.amr_file import AmrFile
from umrparse.amr.outside.checkpoint import locate
from umrparse.document import Token
from umrparse.graph import Graph


class OutsideParser(Protocol):
    def parse(self, sentences: Sequence[Sequence[Token]]) -> list[Graph | None]:
        """A graph for each sentence of syntactic words.

        None stands for output beyond repair, or a sentence past the model's length limit.
        """


def load_parser(spec: str, device: str = "cpu") -> OutsideParser:
    """The parser in an AMRBART v2 or amrlib folder, on the hub, or behind a file of AMRs."""
    place = locate(spec)
    if isinstance(place, Path):
        return AmrFile(place)
    # Imported here, as a file of AMRs needs no torch.
    from umrparse.amr.outside.seq2seq import Seq2SeqParser

    return Seq2SeqParser(place, device)
