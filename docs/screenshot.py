"""Redraws docs/screenshot.png from examples/doc.txt: `python -m docs.screenshot`."""

from eval.browser import headless_chromium
from training.paths import ROOT
from umrparse.pipeline import Pipeline
from umrparse.viewer.page import render_page


def main() -> None:
    document = Pipeline()((ROOT / "examples" / "doc.txt").read_text(encoding="utf-8"))
    document.id = "doc.txt"
    with headless_chromium() as browser:
        tab = browser.new_page(viewport={"width": 1360, "height": 800}, device_scale_factor=1.5)
        tab.set_content(render_page(document))
        tab.locator("#text .chained").first.hover()
        tab.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
