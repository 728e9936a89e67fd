"""Calls the field's own scorers, the `ancast` and `smatch` packages, to check ours against."""

import random
import re
from collections.abc import Iterable
from pathlib import Path
from unittest.mock import patch

import ancast
import smatch

from umrparse.formats.penman_text import encode_graph
from umrparse.graph import Graph
from umrparse.scoring.counts import Counts

_COLUMNS = {"sent": "sentence", "comp": "comprehensive"}


def for_ancast(text: str) -> str:
    """A released file with the empty lines that `ancast` needs: one a block, two a sentence."""
    blocks = re.sub(r"\n\s*\n", "\n\n", text.strip())
    return re.sub(r"\n+(?=#{80})", "\n\n\n", blocks) + "\n"


def ancast_scores(predicted: Path, gold: Path) -> dict[str, float]:
    """Macro F1 from 0 to 100, for two files or two folders."""
    scores = ancast.evaluate(str(predicted), str(gold), pred_exts=["umr"], gold_exts=["umr"])
    return {_COLUMNS.get(name, name): 100 * float(score) for name, score in scores.items()}


def package_smatch(pairs: Iterable[tuple[Graph, Graph]]) -> Counts:
    counts = Counts()
    random.seed(0)
    with patch.object(random, "seed"):  # The package reseeds from the clock at each restart.
        for pair in pairs:
            smatch.match_triple_dict.clear()
            counts += Counts(*smatch.get_amr_match(*(_one_line(graph) for graph in pair)))
    return counts


def _one_line(graph: Graph) -> str:
    return " ".join(encode_graph(graph).split())
