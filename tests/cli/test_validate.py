import subprocess
import sys

from click.testing import CliRunner

from tests.formats.samples import SAMPLE, SAMPLE_PATH, edited
from umrparse.cli import main


def test_warnings_alone_pass():
    result = CliRunner().invoke(main, ["validate", "-"], input=edited("Lyon .", "Lyon . "))
    assert result.exit_code == 0
    assert result.stdout == "standard input:5: warning: white space at the end of a line\n"
    assert result.stderr == "0 errors and 1 warning in 1 file\n"


def test_every_file_is_checked_and_errors_fail(tmp_path):
    missing, broken = tmp_path / "missing.umr", tmp_path / "broken.umr"
    broken.write_text(edited(":goal", ":gaol"))
    result = CliRunner().invoke(main, ["validate", str(missing), str(broken), str(SAMPLE_PATH)])
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{missing}: error: No such file or directory",
        f"{broken}:11: error: unknown role ':gaol'",
    ]


def test_a_folder_is_searched_for_umr_files(tmp_path):
    empty = CliRunner().invoke(main, ["validate", str(tmp_path)])
    assert empty.exit_code == 1 and "holds no .umr file" in empty.stderr
    (tmp_path / "2024").mkdir()
    for name in ("a.umr", "2024/b.umr", "notes.txt", ".hidden.umr"):
        (tmp_path / name).write_text(SAMPLE, encoding="utf-8")
    result = CliRunner().invoke(main, ["validate", str(tmp_path)])
    assert (result.exit_code, result.stderr) == (0, "0 errors and 0 warnings in 2 files\n")


def test_another_encoding():
    arguments = ["validate", "--encoding", "utf-16", "-"]
    assert CliRunner().invoke(main, arguments, input=SAMPLE.encode("utf-16")).exit_code == 0


def test_torch_is_not_imported():
    command = [sys.executable, "-X", "importtime", "-m", "umrparse", "validate", SAMPLE_PATH]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "umrparse.validation" in imports
    assert "torch" not in imports
