"""The aligner against LEAMR's gold alignments of The Little Prince (Blodgett & Schneider 2021)."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace

import penman
from penman.types import Node as TreeNode

from training.analysis import analysed
from training.paths import CORPORA
from umrparse.amr.aligner import Aligner
from umrparse.document import Document, Sentence, Token
from umrparse.formats.penman_text import decode_graph
from umrparse.scoring.counts import Counts
from umrparse.scoring.text_table import Table
from umrparse.syntax.regroup import restore_tokens

_FOLDER = CORPORA / "amr/little-prince"


def _addresses(node: TreeNode, address: str = "1") -> Iterator[tuple[str, str]]:
    """LEAMR names a node by the numbers of the branches that lead to it."""
    variable, branches = node
    yield address, variable
    for number, (_, value) in enumerate(branches[1:], 1):
        if isinstance(value, tuple):
            yield from _addresses(value, f"{address}.{number}")


def aligned_pairs() -> Iterator[tuple[str, Sentence, dict[str, list[int]]]]:
    """LEAMR's split, our aligned sentence, and the gold tokens of each variable."""
    gold = json.loads(gzip.decompress((_FOLDER / "leamr-gold-alignments.json.gz").read_bytes()))
    aligner = Aligner()
    for path in sorted(_FOLDER.glob("*.amr.gz")):
        for tree in penman.iterparse(gzip.decompress(path.read_bytes()).decode()):
            if entry := gold.get(tree.metadata["id"]):
                given = Document(
                    [Sentence([Token(token) for token in tree.metadata["snt"].split()])]
                )
                words = analysed(given).sentences[0]
                graph = aligner.align(
                    decode_graph(penman.format(penman.Tree(tree.node))), words.tokens
                )
                ours = restore_tokens(Document([replace(words, graph=graph)]), given).sentences[0]
                variables = dict(_addresses(tree.node))
                spans = {
                    variables[address]: alignment["tokens"]
                    for alignment in entry["subgraph"]
                    for address in alignment["nodes"]
                    if address in variables
                }
                yield entry["leamr_split"], ours, spans


def aligner_scores() -> Table:
    """A node is right if our first token for it lies in its gold span."""
    counts = {"dev": Counts(), "test": Counts()}
    for split, sentence, spans in aligned_pairs():
        nodes = sentence.graph.nodes if sentence.graph else {}
        right = sum(node.tokens[0] in spans.get(v, ()) for v, node in nodes.items())
        counts[split] += Counts(right, len(nodes), len(spans))
    counts["both"] = counts["dev"] + counts["test"]
    return Table(
        ["LEAMR split", "nodes", "F1"],
        [[k, c.gold, f"{100 * c.f1:.1f}"] for k, c in counts.items()],
    )
