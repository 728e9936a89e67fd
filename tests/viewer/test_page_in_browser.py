import pytest
from playwright.sync_api import expect

from tests.exports.samples import HOSTILE, mill, naming, relations
from umrparse.document import Document, Sentence, Token
from umrparse.formats.penman_text import decode_graph
from umrparse.graph import Node
from umrparse.viewer.page import render_page


@pytest.fixture
def show(tab, tmp_path):
    def open_page(html):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        requests = []
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(path.as_uri())
        assert requests == [path.as_uri()]
        return tab

    return open_page


def test_words_and_nodes_highlight_each_other_and_their_chain(show):
    tab = show(render_page(mill()))
    tab.locator("#s1 .words").get_by_text("mill").hover()
    expect(tab.locator(".node.lit .concept")).to_have_text(["mill"])
    expect(tab.locator("#text .kin")).to_have_text(["it", "mill"])
    tab.locator('.node[data-v~="s1p"]').hover()
    expect(tab.locator("#s1 .words .lit")).to_have_text(["Vera", "Lund"])
    expect(tab.locator("#status")).to_contain_text("mention 1 of 2 in chain #2 Vera Lund")
    tab.locator("h1").hover()
    expect(tab.locator(".lit")).to_have_count(0)


def test_the_keyboard_reaches_words_mentions_and_notations(show):
    tab = show(render_page(mill()))
    for key in ("j", "Tab", "ArrowRight", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#text .lit")).to_have_text(["She"])
    tab.keyboard.press("m")
    expect(tab.locator("#text .lit")).to_have_text(["Vera", "Lund"])
    expect(tab.locator(".line.current")).to_contain_text("A storm flooded")
    tab.keyboard.press("Escape")
    expect(tab.locator(".lit")).to_have_count(0)
    tab.get_by_role("radio", name="Graph").press("ArrowRight")
    expect(tab.locator("#s1 pre")).to_be_visible()
    expect(tab.locator("#s1 svg")).to_be_hidden()


def test_the_panes(show):
    tab = show(render_page(mill()))
    expect(tab.locator("#text p")).to_have_count(2)
    expect(tab.locator("#s1 .words")).to_contain_text("on Sunday, Vera Lund said.")
    tab.locator("label", has_text="Timeline").click()
    expect(tab.locator("#timeline li", has_text="sell")).to_contain_text("full-negative")
    tab.locator("#timeline strong", has_text="repair").locator(".ref").click()
    expect(tab.locator("#s3 .node.lit")).to_be_in_viewport()
    tab.locator("label", has_text="Sources").click()
    expect(tab.locator(".source", has_text="cited by")).to_contain_text(
        "flooded s1f (storm, old mill)"
    )
    tab.locator("label", has_text="Coreference").click()
    expect(tab.locator(".chain").first).to_be_visible()


def test_marked_sentences_are_found_among_500(show):
    def sentence(n):
        graph = decode_graph(f"(s{n}r / rain-01~1 :aspect activity)")
        modal = relations(f"author full-affirmative s{n}r")
        return Sentence([Token("It"), Token("rained")], graph, modal=modal, confidence=0.95)

    sentences = [sentence(n) for n in range(1, 501)]
    sentences[299].confidence = 0.3
    sentences[479].fallbacks = ["split: too long"]
    tab = show(render_page(Document(sentences)))
    tab.get_by_role("button", name="2 to check").click()
    expect(tab.get_by_text("⚠ Low confidence")).to_be_in_viewport()
    tab.keyboard.press("n")
    expect(tab.get_by_text("Fallback: split: too long")).to_be_in_viewport()
    expect(tab.locator(".line.current")).to_have_attribute("data-sentence", "480")
    tab.locator("#s480").hover()
    tab.mouse.wheel(0, -1_000_000)
    expect(tab.locator(".line.current")).to_have_attribute("data-sentence", "1")


def test_differences_from_the_gold(show):
    document = mill()
    document.sentences[0].graph.nodes["s1s2"] = Node("gale", (1,))
    tab = show(render_page(document, gold=mill()))
    expect(tab.locator(".node.differs .corner")).to_have_text(["s1s2 ≠"])
    expect(tab.locator("#s1 .missing")).to_contain_text(":ARG0 s1s2/storm")
    tab.get_by_text("The gold graph").click()
    tab.locator("#s1 .words").get_by_text("storm").hover()
    expect(tab.locator(".node.lit .concept")).to_have_text(["gale"])


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(show, text):
    tab = show(render_page(naming(text), gold=Document([Sentence([Token(text)] * 2)])))
    tab.locator("#s1 .words span").first.click()
    expect(tab.locator("h1")).to_have_text(text)
    expect(tab.locator("#s1 .words .lit")).to_have_text(text)
    assert (tab.locator("script").count(), tab.locator("img").count()) == (1, 0)
    assert tab.evaluate("window.hacked") is None


def test_a_notebook_gets_a_working_page_in_a_frame(show):
    tab = show(f"<meta charset=utf-8><h1>Notebook</h1>{mill()._repr_html_()}")
    frame = tab.frame_locator("iframe")
    frame.locator("#s1 .words").get_by_text("storm").click()
    expect(frame.locator(".node.lit .concept")).to_have_text(["storm"])
    assert tab.locator("style, script").count() == 0
