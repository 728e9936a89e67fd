import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

from training.paths import ROOT

SOURCES = ("umrparse", "heuristics", "third_party")


def test_the_wheel_parses_a_file_anywhere(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    files = (path for path in (source / "umrparse").rglob("*.*") if path.suffix != ".pyc")
    assert [path for path in files if not (installed / path.relative_to(source)).exists()] == []

    # -S keeps the editable install of this checkout out of sight.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", "-m", "umrparse", "parse", ROOT / "examples" / "doc.txt"]
    result = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.count(b"# sentence level graph:") == 8
