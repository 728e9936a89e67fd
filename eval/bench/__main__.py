"""Print the tables of docs/speed.md. Run it on a machine that is otherwise idle."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from eval.bench.stages import STAGES
from eval.bench.texts import word_count, write_inputs
from training.paths import ROOT
from umrparse.scoring.text_table import Table

_SAMPLE = "500 sentences"
_START_UP_RUNS = 3


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*arguments: str | Path) -> Run:
    """Run Python. The memory is that of its largest process."""
    with TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *arguments], stdout=output, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            raise SystemExit(f"failed: python {' '.join(map(str, arguments))}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def reference_rates(sample: Path) -> dict[str, float]:
    program = (
        "import json, sys; from eval.bench.references import *;"
        "text = open(sys.argv[1], encoding='utf-8').read().split('\\n\\n');"
        "print(json.dumps({'BART-base': bart_rate(text), 'encoder': encoder_rate(text)}))"
    )
    rates: dict[str, float] = json.loads(run("-c", program, sample).output)
    return rates


def start_up() -> Table:
    commands: dict[str, list[str | Path]] = {
        'python -c "import torch"': ["-c", "import torch"],
        "umrparse --help": ["-m", "umrparse", "--help"],
        "umrparse parse examples/doc.txt": ["-m", "umrparse", "parse", ROOT / "examples/doc.txt"],
    }
    best = [
        min(run(*command).seconds for _ in range(_START_UP_RUNS)) for command in commands.values()
    ]
    rows = [
        [f"`{name}`", f"{s:.2f}", f"{s / best[0]:.1f}"]
        for name, s in zip(commands, best, strict=True)
    ]
    return Table(["command", "seconds", "times the first"], rows)


def throughput(inputs: dict[str, Path], folder: Path) -> tuple[Table, Table]:
    references = reference_rates(inputs[_SAMPLE])
    rows: list[list[str]] = []
    stages: dict[str, dict[str, float]] = {}

    def add(title: str, way: str, rate: float, megabytes: float | None = None) -> None:
        ratios = f"{rate / references['BART-base']:.1f}", f"{rate / references['encoder']:.0%}"
        rows.append(
            [title, way, f"{rate:,.0f}", *ratios, f"{megabytes:,.0f}" if megabytes else "-"]
        )

    for name, rate in references.items():
        add(_SAMPLE, f"{name} alone", rate)
    for title, path in inputs.items():
        words, is_corpus = word_count(path), path.suffix == ".jsonl"
        for flags in ([], ["--fast"]) if title == _SAMPLE else ([],):
            result = run("-m", "eval.bench.stages", path, *flags)
            seconds = json.loads(result.output)
            add(title, " ".join(["API", *flags]), words / seconds["all"], result.megabytes)
            if title == _SAMPLE:
                seconds["other"] = seconds["all"] - sum(seconds[stage] for stage in STAGES)
                stages[" ".join(flags) or "default"] = {
                    k: 1e6 * v / words for k, v in seconds.items()
                }
        jobs = ["--jobs", str(os.cpu_count())]
        for flags in (jobs, [*jobs, "--fast"]) if is_corpus else ([],):
            target = folder / f"{len(rows)}{'' if is_corpus else '.umr'}"
            result = run("-m", "umrparse", "parse", path, "-o", target, *flags)
            add(title, " ".join(["command", *flags]), words / result.seconds, result.megabytes)
    header = [
        "input",
        "through",
        "words a second",
        "times BART-base",
        "share of encoder",
        "peak MB",
    ]
    by_stage = [
        [name, *(f"{own[name]:.0f}" for own in stages.values())]
        for name in (*STAGES, "other", "all")
    ]
    return Table(header, rows), Table(["microseconds a word", *stages], by_stage)


def main() -> None:
    with TemporaryDirectory() as name:
        os.environ["XDG_STATE_HOME"] = name
        print(start_up(), *throughput(write_inputs(Path(name)), Path(name)), sep="\n\n")


if __name__ == "__main__":
    main()
