from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.exports.samples import HOSTILE, mill, naming
from umrparse.formats.json_format import read_json
from umrparse.formats.umr_writer import write_umr
from umrparse.limits import MAX_REQUEST_BYTES


@pytest.fixture
def form(tab, address):
    tab.goto(address)
    return tab


def parse(tab, text):
    tab.get_by_label("Paste a text").fill(text)
    tab.get_by_role("button", name="Parse").click()


def downloaded(tab, label):
    with tab.expect_download() as waiting:
        tab.get_by_role("button", name=f"Download {label}").click()
    return waiting.value.suggested_filename, waiting.value.path().read_text(encoding="utf-8")


def test_paste_and_step_through_the_stages(form, parser):
    parse(form, "One.\nTwo.")
    expect(form.locator("#s1 .umr svg")).to_be_visible()
    assert parser.given[0][0].text == "One.\nTwo."
    form.locator("label", has_text="1 UD").click()
    steps = [
        ("NOUN", "rain-01"),
        ("rain-01", "NOUN"),
        ("second ✓ chosen", "rain-01"),
        ("add-aspect", "chosen"),
        ("said (1.12)", "add-aspect"),
        ("say-01", "said (1.12)"),
    ]
    for shown, hidden in steps:
        expect(form.locator("#s1")).to_contain_text(shown, use_inner_text=True)
        expect(form.locator("#s1")).not_to_contain_text(hidden, use_inner_text=True)
        form.keyboard.press("ArrowRight")
    expect(form.locator("#s2 .triples")).to_contain_text("no node found")


def test_upload_and_download(form, parser, tmp_path):
    path = tmp_path / "news.txt"
    path.write_text("Zoë left.", encoding="utf-8-sig")
    form.get_by_label("upload a file").set_input_files(path)
    form.get_by_role("button", name="Parse").click()
    expected = replace(mill(), id="news")
    assert downloaded(form, ".umr") == ("news.umr", write_umr(expected))
    assert read_json(downloaded(form, "JSON")[1]) == expected
    assert parser.given[0][0].text == "Zoë left."


def test_an_error_keeps_the_text(form):
    text = f"refuse\n{' '.join(HOSTILE)}"
    parse(form, text)
    expect(form.get_by_role("alert")).to_contain_text("the sentence is too long")
    expect(form.get_by_label("Paste a text")).to_have_value(text)


def test_a_file_that_is_too_large_is_not_sent(form, parser, tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("word " * (MAX_REQUEST_BYTES // 5))
    form.get_by_label("upload a file").set_input_files(path)
    form.get_by_role("button", name="Parse").click()
    expect(form.get_by_role("alert")).to_contain_text("is larger than")
    assert parser.given == []


@pytest.mark.parametrize("text", [HOSTILE[0], "=1+1"])
def test_text_stays_text(form, text):
    parse(form, f"echo {text}")
    expect(form.locator("#s1 .rules")).to_have_text(text)
    assert read_json(downloaded(form, "JSON")[1]) == naming(text)
    assert '"=1+1"' not in downloaded(form, "events")[1]
    assert form.locator("script").count() == 2
    assert form.evaluate("window.hacked") is None
