"""Gold sentence graphs as AMR: the public AMR sets, and UMR 2.0 with its renamings undone."""

import gzip
from dataclasses import replace
from functools import cache

from training.paths import CORPORA, archive_texts
from umrparse.document import Sentence
from umrparse.formats.amr import read_amr
from umrparse.formats.umr_reader import read_umr
from umrparse.graph import Edge, Graph, Node

TRAINING_SETS = (
    *("little-prince/train", "amr-dictionary/train", "amr-guidelines/train"),
    *("qald9/train", "qald9/test", "propbank-examples/standard"),
)
_ROLES = {"temporal": "time", "place": "location", "possessor": "poss", "affectee": "beneficiary"}
_ROLES |= {"companion": "accompanier", "material": "consist-of", "goal": "destination"}
_ROLES |= {"start": "source", "group": "consist-of"}
_UMR_ONLY = {"aspect", "modal-strength", "refer-number", "refer-person", "quote", "modal-predicate"}
_SHIFTED = {f"ARG{number + 1}": f"ARG{number}" for number in range(4)}
_CONCEPTS: dict[str, tuple[str, dict[str, str]]] = {
    "have-org-role-92": ("have-org-role-91", _SHIFTED),
    "have-rel-role-92": ("have-rel-role-91", _SHIFTED),
    "have-reason-91": ("cause-01", {"ARG2": "ARG0"}),
    "have-cause-91": ("cause-01", {"ARG2": "ARG0"}),
    "have-subtraction-91": ("except-01", {"ARG1": "ARG2", "ARG2": "ARG1"}),
    "have-place-91": ("be-located-at-91", {}),
    "have-temporal-91": ("be-temporally-at-91", {}),
    "have-source-91": ("be-from-91", {}),
    "have-substitute-91": ("instead-of-91", {}),
    "have-concessive-condition-91": ("regardless-91", {}),
    "umr-unknown": ("amr-unknown", {}),
    "umr-choice": ("amr-choice", {}),
    "human-settlement": ("city", {}),
} | {f"{verb}-91": (f"{verb}-01", {}) for verb in ("contrast", "say", "resemble", "mean", "infer")}
_CONVERTED_CONCEPTS = {"identity-91", "exist-91", "have-role-91", "have-modal-strength-91"}


def amr_sentences(name: str) -> list[Sentence]:
    path = CORPORA / "amr" / f"{name}.amr.gz"
    return read_amr(gzip.decompress(path.read_bytes()).decode(), path.name)


def _as_amr(umr: Graph) -> Graph:
    renamings = {v: _CONCEPTS.get(n.concept, (n.concept, {})) for v, n in umr.nodes.items()}

    def role(source: str, name: str) -> str:
        return (_ROLES | renamings[source][1]).get(name, name)

    amr = Graph(umr.root, {variable: Node(renamings[variable][0]) for variable in umr.nodes})
    for edge in umr.edges:
        if edge.role in ("cause", "reason") and not edge.inverted:
            cause = f"{edge.source}-{edge.target}"
            amr.nodes[cause] = Node("cause-01")
            amr.edges += [Edge(cause, "ARG1", edge.source, True), Edge(cause, "ARG0", edge.target)]
        elif edge.role not in _UMR_ONLY:
            amr.edges.append(replace(edge, role=role(edge.source, edge.role)))
    kept = (a for a in umr.attributes if a.role not in {*_UMR_ONLY, "wiki"})
    amr.attributes = [replace(a, role=role(a.source, a.role)) for a in kept]
    return amr


def _is_past_undoing(graph: Graph) -> bool:
    """A fully converted graph has lost its pronouns and its modal verbs."""
    return any(node.concept in _CONVERTED_CONCEPTS for node in graph.nodes.values()) or any(
        a.role == "refer-person" or (a.role == "modal-strength" and not a.value.startswith("full"))
        for a in graph.attributes
    )


@cache
def umr_sentences() -> dict[str, list[Sentence]]:
    """`news` and `web` for development, and the rest of the forum and web text as `train`."""
    splits: dict[str, list[Sentence]] = {"news": [], "web": [], "train": []}
    for name, text in archive_texts("umr/sentence-level/umr-2.0-english.tar.xz", ".umr"):
        if "ldc-" not in name:
            continue
        for index, sentence in enumerate(read_umr(text, name).document.sentences):
            is_web = "ldc-wb" in name and index % 5 == 0
            split = "news" if "lorelei" in name else "web" if is_web else "train"
            graph = sentence.graph
            if graph and sentence.tokens and (split == "news" or not _is_past_undoing(graph)):
                splits[split].append(Sentence(sentence.tokens, _as_amr(graph)))
    return splits
