import errno
import io
import os
import stat

import pytest

from tests.formats.samples import SAMPLE_PATH, edited
from umrparse import InputError
from umrparse.formats import files
from umrparse.formats.files import load, read_text, write_whole
from umrparse.formats.json_format import write_json


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.umr"


@pytest.mark.parametrize(
    ("saved_as", "encoding"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("utf-8-sig", "utf-8"),
        ("utf-16", "utf-16"),
        ("cp1252", "cp1252"),
    ],
)
def test_reads_text_with_its_own_line_ends(path, saved_as, encoding):
    path.write_bytes("Zoë\r\nb\rc\n".encode(saved_as))
    assert read_text(path, encoding) == "Zoë\r\nb\rc\n"


def test_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Zoë".encode()), "ascii"))
    assert read_text("-") == "Zoë"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (None, None, "a.umr: No such file"),
        (b"", None, "a.umr: the file is empty"),
        (b"\xef\xbb\xbf \r\n", None, "a.umr: the file is empty"),
        (b"\x7fELF\0\0", None, "binary"),
        (b"\xef\xbb\xbfa\r\nb\rZo\xeb", None, "a.umr:3: not UTF-8 .*0xeb.*--encoding"),
        ("text".encode("utf-16"), None, "--encoding.*utf-16"),
        (b"text", "klingon", "not an encoding"),
        (b"a" * 101, None, "larger than 100 bytes"),
    ],
)
def test_refusals(path, monkeypatch, data, encoding, message):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(path, encoding)


def test_writing_follows_links_and_keeps_permissions(path, tmp_path):
    path.write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    write_whole(link, "Zoë\n")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == ("Zoë\n".encode(), 0o640)
    assert link.is_symlink()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space.*a.umr"):
        write_whole(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_writes_into_a_pipe(path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_whole(path, "text")
        assert pipe.read() == b"text"


@pytest.mark.parametrize("target", [None, "-", "/dev/stdout"])
def test_writes_standard_output_as_utf_8(target, capfdbinary):
    write_whole(target, "王芳\n")
    assert capfdbinary.readouterr().out == "王芳\n".encode()


def test_loads_umr_and_json(tmp_path):
    document = load(SAMPLE_PATH)
    write_whole(tmp_path / "a.JSON", write_json(document))
    assert load(tmp_path / "a.JSON") == document


def test_load_logs_repairs_and_refuses_losses(path, caplog):
    path.write_text(edited("snt2", "snt9"))
    assert load(path) == load(SAMPLE_PATH)
    assert "a.umr:31: sentence 2 is numbered 9" in caplog.text
    path.write_text(edited("activity)", "activity"))
    with pytest.raises(InputError, match="a.umr:36: the graph lacks 1 closing"):
        load(path)
