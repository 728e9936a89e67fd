import gzip
import json

import torch
from click.testing import CliRunner

from training import notation
from training.amr.examples import Example
from training.amr.targets import GraphBatch, graph_loss, graph_target
from training.readers.gum import mentions
from training.readers.model_labelled import labelled_documents
from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.network import DESIGNS, Member
from umrparse.amr.sketch import to_sketch
from umrparse.amr.vocabulary import Vocabulary
from umrparse.document import Token
from umrparse.encoder.encoder import STATE_WIDTH
from umrparse.formats.penman_text import decode_graph


def test_each_member_can_learn_a_graph():
    torch.manual_seed(0)
    graph = decode_graph(
        "(s / sleep-01~e.2 :polarity -~e.1 :ARG0 (p / person~e.0 :ARG0-of (t / teach-01~e.0)))"
    )
    words = [Token(word, lemma=word) for word in ("teacher", "not", "sleep")]
    vocabulary = Vocabulary(["person", "=-"], [], ["ARG0", "^ARG0", "polarity"], shipped_lexicon())
    batch = GraphBatch([graph_target(Example(words, to_sketch(graph)), vocabulary)])
    states, mask = torch.randn(1, 3, STATE_WIDTH), torch.ones(1, 3, dtype=torch.bool)
    for design in DESIGNS.values():
        member = Member(design, vocabulary).eval()
        optimiser, losses = torch.optim.Adam(member.parameters(), 3e-4), []
        for _ in range(25):
            optimiser.zero_grad()
            losses.append(graph_loss(member, states, mask, batch).sum())
            losses[-1].backward()
            optimiser.step()
        assert losses[-1] < losses[0] / 5


def test_gum_mentions_nest():
    lines = [
        "1 Her _ PRON _ _ 2 nmod _ Entity=(1-animal-new-s-cf-2-coref(2-person-giv-s-cf-1-ana)",
        "2 cat _ NOUN _ _ 0 root _ SpaceAfter=No|Entity=1)",
    ]
    found = mentions([line.split() for line in lines])
    assert [(m.entity, m.kind, m.head) for m in found] == [("2", "person", 0), ("1", "animal", 1)]


def test_the_labels_join_their_public_sources(corpora):
    sentences = [s for labelled in labelled_documents("dev") for s in labelled.document.sentences]
    assert (len(sentences), sum(len(s.tokens) for s in sentences)) == (677, 16_037)


def test_the_compact_notation_expands(corpora, tmp_path):
    (tmp_path / "in.txt").write_text(
        "# doc own\n1 | Jo left\n1 (leave-11~2{P FA before:D} :ARG0 (person{e=jo} :name 1))\n"
        "2 | She slept\n2 (sleep-01~2{A NA@1 after:1.2} :ARG0 she~1{e=jo})\n"
    )
    result = CliRunner().invoke(
        notation.main, [str(tmp_path / "in.txt"), "-o", str(tmp_path / "out")]
    )
    assert result.exit_code == 0
    second = json.loads(gzip.decompress((tmp_path / "out").read_bytes()))["sentences"][1]
    assert second["amr"] == "(s2x1 / sleep-01~e.1 :ARG0 (s2x2 / she~e.0))"
    assert second["modal"] == [["s2x2", "neutral-affirmative", "s2x1"]]
    assert (second["temporal"], second["coref"]) == (
        [["s1x1", "after", "s2x1"]],
        [["s1x2", "same-entity", "s2x2"]],
    )
