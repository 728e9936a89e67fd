import hashlib
import json
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner

import umrparse
from eval.reference_scorers import for_ancast
from tests.scoring.building import assert_agrees_with_ancast, block, write_pair
from umrparse.cli import main
from umrparse.formats.json_format import write_json
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.scoring import release
from umrparse.scoring.protocol import tokens_only

COLUMNS = ["sentence", "modal", "temporal", "coref", "comprehensive"]
FIRST = block(
    1,
    '(s1w / wake-01 :ARG1 (s1p / person :name (s1n / name :op1 "Zoë")) :aspect performance)',
    "Zoë woke .",
    "s1w: 2-2\ns1p: 1-1\ns1n: 0-0\n",
    temporal=["document-creation-time :before s1w"],
    modal=["root :modal author", "author :full-affirmative s1w"],
)
SECOND = block(
    2,
    "(s2y / yawn-01 :ARG0 (s2p / person :refer-person 3rd) :modal-strength full-affirmative)",
    "She yawned .",
    "s2y: 2-2\ns2p: 1-1\n",
    temporal=["s1w :after s2y"],
    coref=["s1p :same-entity s2p"],
)
GOLD = FIRST + SECOND
NAME = "english_umr-0002"


def run(*arguments):
    return CliRunner().invoke(main, ["eval", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def server(tmp_path_factory, monkeypatch):
    """Stands in for the corpus's host in every test, with an empty cache."""
    served, cache = tmp_path_factory.mktemp("served"), tmp_path_factory.mktemp("cache")
    (served / f"{NAME}.umr").write_bytes(GOLD.encode())
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as host:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(release, "ADDRESS", f"http://127.0.0.1:{host.server_port}")
        checksum = hashlib.sha256(GOLD.encode()).hexdigest()
        monkeypatch.setattr(release, "SHA256", {f"{NAME}.umr": checksum})
        monkeypatch.setattr(release, "user_cache_path", lambda name: cache / name)
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        host.shutdown()


@pytest.fixture
def oracle(monkeypatch):
    """A pipeline that answers with the gold, and records what it was given."""
    given = []

    def parse(document):
        given.append(document)
        return read_umr(GOLD).document

    monkeypatch.setitem(vars(umrparse), "Pipeline", lambda **settings: parse)
    return given


@pytest.fixture
def against_gold(tmp_path):
    def score(predicted, *options, gold=GOLD):
        ours, theirs = write_pair(tmp_path, predicted, gold)
        return run("--pred", ours, "--gold", theirs, *options)

    return score


def test_json_has_documents_macro_and_pooled(against_gold):
    report = json.loads(against_gold(GOLD, "--json").stdout)
    perfect = dict.fromkeys(COLUMNS, 100)
    assert report["documents"] == {"gold": perfect}
    assert report["macro"] == report["pooled"] == perfect
    assert "mode:corrected" in report["signature"]


@pytest.mark.parametrize("metric", ["smatch", "jumatch"])
def test_other_metrics(against_gold, metric):
    result = against_gold(GOLD.replace("yawn-01", "nap-01"), "--metric", metric, "--json")
    assert 80 < json.loads(result.stdout)["pooled"][metric] < 100


@pytest.mark.parametrize("mode", ["compatible", "corrected"])
@pytest.mark.parametrize(
    "broken",
    [
        SECOND.replace("3rd)", "3rd"),
        SECOND.replace("yawn-01", "yawn/01"),
        block(2, "", "She yawned .", temporal=["s1w :after s2y"], coref=["s1p :same-entity s2p"]),
    ],
)
def test_broken_or_missing_graph_counts_as_wrong(against_gold, mode, broken):
    scores = json.loads(against_gold(FIRST + broken, "--json", "--mode", mode).stdout)["macro"]
    assert scores["sentence"] == pytest.approx(100 * 2 * 4 / (4 + 7), abs=0.01)
    assert scores["coref"] == 0


def test_broken_prediction_is_reported_with_its_line(against_gold, caplog):
    against_gold(FIRST + SECOND.replace("3rd)", "3rd"))
    line = GOLD[: GOLD.index("(s2y")].count("\n") + 1
    assert f"predicted.umr:{line}: the graph lacks 1 closing ')'; counted as wrong" in caplog.text


@pytest.mark.parametrize(
    ("predicted", "gold", "message"),
    [
        (FIRST, GOLD, "gold: sentence 2 has no counterpart: the prediction has 1 sentences"),
        (SECOND, GOLD, "sentence 1 is 'She yawned .' in the prediction and 'Zoë woke .' in"),
        (GOLD, GOLD.replace("3rd)", "3rd"), "gold.umr:25: the gold is broken"),
        ("Zoë woke.", GOLD, "predicted.umr: not a UMR file"),
    ],
)
def test_unusable_input_is_an_error_that_names_the_place(against_gold, predicted, gold, message):
    result = against_gold(predicted, gold=gold)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_tokenisation_and_line_ends_may_differ(against_gold):
    predicted = "\ufeff" + GOLD.replace("woke .", "woke.").replace("\n", "\r\n")
    assert against_gold(predicted).stdout == against_gold(GOLD).stdout


def test_folders_pair_by_name(tmp_path):
    predicted, gold = tmp_path / "predicted", tmp_path / "gold"
    for folder in (predicted, gold):
        folder.mkdir()
        (folder / "b.umr").write_text(FIRST, "utf-8")
    (gold / "a.umr").write_text(GOLD, "utf-8")
    assert "no prediction for" in run("--pred", predicted, "--gold", gold).stderr
    (predicted / "a.json").write_text(write_json(read_umr(GOLD).document), "utf-8")
    report = json.loads(run("--pred", predicted, "--gold", gold, "--json").stdout)
    assert report["documents"]["b"]["coref"] is None
    assert report["macro"] == dict.fromkeys(COLUMNS, 100)
    (predicted / "c.umr").write_text(GOLD, "utf-8")
    assert "no gold for" in run("--pred", predicted, "--gold", gold).stderr


def test_errors_show_labels_and_differences(against_gold):
    predicted = GOLD.replace(":ARG0", ":ARG1")
    text = against_gold(predicted, "--errors").stdout
    assert "gold, sentence 2: She yawned ." in text
    assert "sentence 1:" not in text
    report = json.loads(against_gold(predicted, "--errors", "--json").stdout)
    labels = {row["label"]: (row["precision"], row["recall"]) for row in report["labels"]}
    assert (labels[":arg1"], labels[":arg0"], labels[":after"]) == ((50, 100), (0, 0), (100, 100))
    assert [(d["side"], d["triple"]) for d in report["differences"]] == [
        ("predicted", "(s2y/yawn-01 :arg1 s2p/person)"),
        ("gold", "(s2y/yawn-01 :arg0 s2p/person)"),
    ]


def test_output_never_replaces_an_input(against_gold, tmp_path):
    assert against_gold(GOLD, "-o", tmp_path / "gold.umr").exit_code == 2
    assert (tmp_path / "gold.umr").read_text("utf-8") == GOLD


def test_scoring_files_imports_no_torch(tmp_path):
    predicted, gold = write_pair(tmp_path, GOLD, GOLD)
    arguments = ["-X", "importtime", "-m", "umrparse", "eval", "--pred", predicted, "--gold", gold]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    assert "numpy" in done.stderr
    assert "torch" not in done.stderr


def test_without_arguments_follows_the_papers_protocol(oracle):
    report = json.loads(run("--json").stdout)
    assert oracle == [tokens_only(read_umr(GOLD).document)]
    assert "mode:compatible|gold:cleaned|variables:neutral" in report["signature"]
    assert report["paper"][NAME]["comprehensive"] == 86.2
    assert report["macro"]["sentence"] < report["as_released"]["macro"]["sentence"] == 100
    assert report["macro"]["coref"] == 0  # Under neutral names, spelling earns nothing.
    assert "100.0 (90.0)" in run().stdout


def test_own_gold_is_scored_as_it_stands_in_corrected_mode(oracle, tmp_path):
    report = json.loads(run("--gold", write_pair(tmp_path, "", GOLD)[1], "--json").stdout)
    assert report["macro"] == dict.fromkeys(COLUMNS, 100)
    assert "paper" not in report


def test_corpus_is_downloaded_once_and_again_if_damaged(server):
    cached = release.fetch_release() / f"{NAME}.umr"
    cached.write_text("damaged")
    release.fetch_release()
    (server / f"{NAME}.umr").unlink()
    release.fetch_release()
    assert cached.read_bytes() == GOLD.encode()


def test_download_that_fails_or_differs_is_an_error(server):
    (server / f"{NAME}.umr").write_text("other text")
    assert "does not have the expected checksum" in run().stderr
    (server / f"{NAME}.umr").unlink()
    result = run()
    assert result.exit_code == 1
    assert "give a copy of the corpus with --gold" in result.stderr
    assert not release.user_cache_path("umrparse").exists()


def test_our_own_output_scores_as_under_ancast(pipeline, tmp_path):
    parsed = write_umr(pipeline(tokens_only(read_umr(GOLD).document)))
    assert assert_agrees_with_ancast(write_pair(tmp_path, parsed, for_ancast(GOLD)))["sentence"] > 0
