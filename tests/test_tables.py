import pytest

from umrparse.errors import InputError
from umrparse.tables import read_table


def test_a_folder_replaces_only_the_tables_that_it_has(tmp_path):
    text = "\ufeff# mine\r\ndegree\tamr\tnote\r\n\r\ndowntoner\t tad \t\t\r\n"
    (tmp_path / "degrees.tsv").write_bytes(text.encode())
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert read_table("degrees", tmp_path) == [{"amr": "tad", "degree": "downtoner", "note": ""}]
    assert read_table("roles", tmp_path) == read_table("roles")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("degree.tsv", b"", r"degree\.tsv: no rule table has this name; did you mean degrees\.tsv"),
        ("degrees.csv", b"", "no rule table has this name"),
        ("degrees.tsv", b"", r"degrees\.tsv:1: the first line must name .*: amr, degree"),
        ("degrees.tsv", b"# x\namr,degree\n", r"degrees\.tsv:2: the first line must name"),
        ("degrees.tsv", b"amr\tdegree\na\tb\tc\n", r"degrees\.tsv:2: 3 cells for 2 columns"),
        ("degrees.tsv", "amr\tdegree\n".encode("utf-16"), r"degrees\.tsv: not UTF-8"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_table("degrees", tmp_path)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        read_table("degrees", tmp_path / "absent")
