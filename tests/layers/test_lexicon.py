import json

import pytest
from click.testing import CliRunner

from umrparse.cli import main
from umrparse.formats.json_format import write_json
from umrparse.layers.alignment import SenseAligner

TEXTS = ("The farmer sold the horse. A woman sold her car.", "The boy sold apples to a teacher.")


@pytest.fixture(scope="module")
def corpus(layered, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for number, text in enumerate(TEXTS):
        (folder / f"{number}.json").write_text(write_json(layered(text)), encoding="utf-8")
    return folder


def run(*arguments):
    return CliRunner().invoke(main, ["lexicon", *map(str, arguments)])


def test_frames_and_alignments(corpus):
    lexicon = json.loads(run(corpus, corpus / "0.json").stdout)
    (sell,) = lexicon["verbs"]
    assert (sell["synset"], sell["count"], sell["rolesets"]) == ("sell.v.01", 3, {"sell.01": 3})
    transitive, dative = sell["frames"]
    assert transitive["count"] == 2
    assert transitive["slots"] == {
        "ARG0": {"noun.person": 2},
        "ARG1": {"noun.animal": 1, "noun.artifact": 1},
    }
    assert list(dative["slots"]) == ["ARG0", "ARG1", "ARG2 to"]
    assert {a["synset"]: a["roleset"] for a in lexicon["alignments"]}["sell.v.01"] == "sell.01"


def test_senses_go_to_the_roleset_that_is_described_alike(wordnet):
    found = {own.synset: own.roleset for own in SenseAligner().align("fire")}
    assert (found["fire.v.02"], found["displace.v.03"]) == ("fire.01", "fire.02")


def test_a_parse_without_the_layers_is_named(wordnet, pipeline, tmp_path):
    (tmp_path / "plain.json").write_text(write_json(pipeline(TEXTS[0])), encoding="utf-8")
    result = run(tmp_path)
    assert result.exit_code == 1
    assert "plain.json: not counted" in result.stderr
    assert "--layers senses,roles" in result.stderr


def test_an_input_is_never_overwritten(corpus):
    result = run(corpus, "-o", corpus / "0.json")
    assert (result.exit_code, "would overwrite" in result.stderr) == (1, True)


def test_parse_takes_the_layers(tmp_path):
    (tmp_path / "a.txt").write_text(TEXTS[1], encoding="utf-8")
    arguments = ["parse", str(tmp_path / "a.txt"), "--format", "json", "--layers"]
    (sentence,) = json.loads(CliRunner().invoke(main, [*arguments, "roles"]).stdout)["document"][
        "sentences"
    ]
    assert (sentence["senses"], sentence["predicates"][0]["roleset"]) == ([], "sell.01")
    assert "'role' is not one of" in CliRunner().invoke(main, [*arguments, "role"]).stderr
