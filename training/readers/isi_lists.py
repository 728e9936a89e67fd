"""ISI's lists of AMR frames and verbalisations."""

import re
from functools import cache

from training.paths import CORPORA


def list_lines(name: str) -> list[str]:
    return (CORPORA / "lexicons/amr-lists" / name).read_text(encoding="utf-8").splitlines()


@cache
def frame_roles() -> dict[str, str]:
    """Each frame with the digits of its numbered roles."""
    role = re.compile(r"ARG([0-6]):")
    lines = list_lines("propbank-amr-frames-arg-descr.txt")
    return {line.split()[0]: "".join(sorted(set(role.findall(line)))) for line in lines if line}
