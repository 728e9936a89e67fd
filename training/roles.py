"""Makes the roles layer's files, from PropBank's frames and the training split of EWT.

Run `python -m training.roles` whenever the encoder's adapters change.
"""

import gzip
import html
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from training.discourse.fitting import fit
from training.paths import archive_texts
from training.readers.propbank import Predicate, amr_name, ewt_predicates
from training.readers.treebanks import ewt_documents, sentence_rows
from training.states import document_states
from umrparse.discourse.mentions import head_word
from umrparse.document import Token
from umrparse.layers.propbank import ROLESETS, PropBank, Roleset
from umrparse.layers.role_network import HELPER, PLAIN, PREDICATE, ROLE_NETWORK, ROLES, RoleNetwork
from umrparse.layers.roles import frame_flags, use_of
from umrparse.layers.tree import Tree

# The encoder has learnt from all of these sentences, and the head needs only some.
_SENTENCES = 6000
_EPOCHS = 6
_BATCH = 24
_RATE = 3e-3
Annotated = list[tuple[Tree, list[Predicate]]]
# A sentence's states, each word's kind, and rows of predicate, word, role and the frame's flags.
Example = tuple[Tensor, Tensor, Tensor]


def _elements(tag: str, text: str) -> Iterator[dict[str, str]]:
    """The attributes of each such element. Some frame files are not well-formed XML."""
    for attributes in re.findall(rf'<{tag}((?:\s+\w+="[^"]*")+)', text):
        pairs = re.findall(r'(\w+)="([^"]*)"', attributes)
        yield {name: " ".join(html.unescape(value).split()) for name, value in pairs}


def _roleset(text: str) -> Roleset:
    heading = next(_elements("roleset", text))
    links = (*_elements("lexlink", text), *_elements("rolelink", text))
    classes = [
        (link.get("version"), link["class"]) for link in links if link.get("resource") == "VerbNet"
    ]
    newest = max((version or "" for version, _ in classes), default="")
    aliases = re.findall(r'<alias pos="(\w+)">([^<]+)<', text)
    return Roleset(
        heading["id"],
        heading.get("name", ""),
        {f"ARG{r['n']}": r["descr"] for r in _elements("role", text) if r["n"].isdigit()},
        [(word.strip().lower().replace(" ", "_"), kind) for kind, word in aliases],
        sorted({name for version, name in classes if version == newest}),
    )


def read_rolesets() -> dict[str, Roleset]:
    """Those that stand for words: not the abstract ones of AMR and UMR, numbered from 91."""
    found = (
        _roleset(body)
        for name, text in sorted(archive_texts("lexicons/propbank/propbank-frames.tar.gz", ".xml"))
        if name.startswith("frames/")
        for body in re.findall(r"<roleset .*?</roleset>", text, re.S)
    )
    return {amr_name(r.name): r for r in found if not re.search(r"[.-]9\d$", r.name)}


def _token(row: list[str]) -> Token:
    head = int(row[6]) - 1 if row[6] != "0" else None
    return Token(row[1], lemma=row[2], upos=row[3], xpos=row[4], head=head, deprel=row[7])


def _annotated() -> Annotated:
    predicates = ewt_predicates()
    return [
        (Tree([_token(row) for row in rows]), own)
        for name, conllu in ewt_documents("train").items()
        for rows, (length, own) in zip(sentence_rows(conllu), predicates[name], strict=False)
        if length == len(rows)
    ]


def _kind(roleset: Roleset) -> int:
    return PREDICATE if roleset.roles else HELPER


def _usual_frames(annotated: Annotated, rolesets: dict[str, Roleset]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tree, predicates in annotated:
        for predicate in predicates:
            if roleset := rolesets.get(predicate.frame):
                counts[use_of(tree, predicate.word, _kind(roleset))][predicate.frame] += 1
    return {use: frames.most_common(1)[0][0] for use, frames in sorted(counts.items())}


def _argument_head(tree: Tree, span: range) -> int:
    heads = [w for w in span if tree.words[w].head not in span and tree.words[w].upos != "PUNCT"]
    content = [w for w in heads if not tree.words[w].deprel.startswith(("case", "mark", "det"))]
    return (
        min(content, key=lambda w: len(tree.ancestry(w)))
        if content
        else head_word(span, tree.words)
    )


def _example(
    states: Tensor, tree: Tree, predicates: list[Predicate], rolesets: dict[str, Roleset]
) -> Example:
    kinds, pairs = torch.full((len(states),), PLAIN), []
    for predicate in predicates:
        if roleset := rolesets.get(predicate.frame):
            kinds[predicate.word], flags = _kind(roleset), frame_flags(roleset)
            roles = {
                _argument_head(tree, span): ROLES.index(role)
                for role, span in predicate.arguments
                if role in ROLES
            }
            pairs += [(predicate.word, w, roles.get(w, 0), *flags) for w in range(len(states))]
    return states, kinds, torch.tensor(pairs, dtype=torch.long).view(-1, 9)


def _loss(network: RoleNetwork, batch: Sequence[Example]) -> Tensor:
    states, kinds, pairs = (torch.cat(part) for part in zip(*batch, strict=True))
    lengths, sizes = (torch.tensor([len(own[part]) for own in batch]) for part in (0, 2))
    starts = (lengths.cumsum(0) - lengths).repeat_interleave(sizes)
    kind_scores, ends = network.read_words(states)
    scores = network.roles(ends, pairs[:, 0] + starts, pairs[:, 3:].float(), pairs[:, 1] + starts)
    loss = functional.cross_entropy(scores.float(), pairs[:, 2], reduction="sum")
    return loss + functional.cross_entropy(kind_scores.float(), kinds, reduction="sum")


def main() -> None:
    rolesets, annotated = read_rolesets(), _annotated()
    propbank = PropBank(rolesets, _usual_frames(annotated, rolesets))
    ROLESETS.write_bytes(gzip.compress(json.dumps(asdict(propbank)).encode(), mtime=0))
    sample = random.Random(0).sample(annotated, _SENTENCES)
    states = document_states([[word.text for word in tree.words] for tree, _ in sample])
    examples = [_example(own, *pair, rolesets) for own, pair in zip(states, sample, strict=True)]
    torch.manual_seed(0)
    network, shuffles = RoleNetwork(), (torch.randperm(_SENTENCES) for _ in range(_EPOCHS))
    epochs = [[[examples[n] for n in rows] for rows in own.split(_BATCH)] for own in shuffles]
    fit(network, partial(_loss, network), epochs, ROLE_NETWORK, batch_size=1, rate=_RATE)


if __name__ == "__main__":
    main()
