"""Runs the examples in the manual and in docstrings."""

import doctest
import importlib
import shutil

import pytest

from training.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = sorted((ROOT / "umrparse").rglob("*.py"))


def with_examples(paths):
    found = [path for path in paths if ">>> " in path.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("path", found, ids=lambda path: path.name)


@with_examples(PAGES)
def test_page(path, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(path), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@with_examples(MODULES)
def test_docstrings(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    result = doctest.testmod(importlib.import_module(name), optionflags=doctest.ELLIPSIS)
    assert (result.failed, result.attempted > 0) == (0, True)
