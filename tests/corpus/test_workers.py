import os
import signal
import time
from pathlib import Path

import pytest

from tests.corpus.fakes import outputs, parse, start, workers_of, write_corpus

NEWS = {f"d{number}": f"Story {number}" for number in range(6)}


def test_several_jobs_give_the_same_files_as_one():
    parse(write_corpus(NEWS), "-o", "one")
    assert parse("news.jsonl", "-o", "out", "--jobs", 2).stderr == "6 parsed\n"
    assert outputs() == outputs("one")


def test_each_worker_loads_once_and_has_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    parse(write_corpus(dict.fromkeys(NEWS, "WHO")), "-o", "out", "--jobs", 2, "--format", "json")
    reports = workers_of(outputs())
    assert len({pid for pid, _, _ in reports}) == 2
    assert len({(pid, count) for pid, count, _ in reports}) == len(NEWS)
    assert {threads for _, _, threads in reports} == {"1"}


def test_a_worker_that_dies_costs_no_other_document():
    texts = {"once": "DIE-ONCE mark", "always": "DIE other"} | NEWS
    result = parse(write_corpus(texts), "-o", "out", "--jobs", 2)
    assert result.stderr.startswith(
        "7 parsed, 1 failed:\n  news.jsonl:2 (id always): the worker died"
    )
    assert (result.exit_code, "once.umr" in outputs()) == (1, True)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_worker_and_resumes(ending, jobs):
    corpus = write_corpus(NEWS | {"slow": "HANG-ONCE mark", "last": "End"})
    process = start(corpus, "-o", "out", "--jobs", jobs)
    while not (Path("mark").exists() and outputs()) and process.poll() is None:
        time.sleep(0.02)
    # A terminal sends Ctrl-C to the whole group; kill -9 hits only the command.
    (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
    # The workers share these pipes, which therefore close only when all have ended.
    _, stderr = process.communicate(timeout=60)
    assert process.returncode != 0
    assert "Traceback" not in stderr
    n_done = len(outputs())
    summary, _ = start(corpus, "-o", "out").communicate()[::-1]
    assert summary == f"{8 - n_done} parsed, {n_done} already done\n"
    parse(corpus, "-o", "whole")
    assert outputs() == outputs("whole")
