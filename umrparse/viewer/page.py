"""A document as one self-contained web page."""

from collections import defaultdict

from markupsafe import escape

from umrparse.document import Document
from umrparse.exports.events import write_events_csv
from umrparse.exports.index import IDENTITY, DocumentIndex
from umrparse.exports.timeline import timeline
from umrparse.formats.json_format import write_json
from umrparse.formats.umr_writer import write_umr
from umrparse.trace import Trace
from umrparse.viewer.cards import chain_class, make_cards
from umrparse.viewer.differences import Differences, find_differences
from umrparse.viewer.rendering import render_template
from umrparse.viewer.sources import find_sources
from umrparse.viewer.stages import Stages, sentence_stages


def _render(
    document: Document,
    *,
    differences: list[Differences] | None = None,
    stages: list[Stages] | None = None,
    downloads: dict[str, str] | None = None,
) -> str:
    index = DocumentIndex(document)
    periods = defaultdict(list)
    for moment in timeline(index):
        periods[moment.period].append(moment)
    hedges = defaultdict(list)
    for relation in index.relations("modal"):
        if relation.label != "full-affirmative":
            hedges[relation.second].append(relation.label)
    return render_template(
        "page",
        document=document,
        index=index,
        cards=make_cards(index, differences),
        chain_class=chain_class,
        subsets=[
            relation for relation in index.relations("coref") if relation.label not in IDENTITY
        ],
        events={event.variable for event in index.events()},
        periods=periods,
        hedges=hedges,
        sources=find_sources(index),
        differences=differences,
        stages=stages,
        downloads=downloads,
    )


def render_page(document: Document, gold: Document | None = None) -> str:
    """The page, with the differences from `gold` if that is given."""
    return _render(document, differences=find_differences(document, gold) if gold else None)


def render_trace_page(trace: Trace) -> str:
    """The page with each stage's work, and the files that it offers for download."""
    document = trace.document
    downloads = {
        "umr": write_umr(document),
        "json": write_json(document),
        "csv": write_events_csv(document),
    }
    return _render(document, stages=sentence_stages(trace), downloads=downloads)


def render_frame(document: Document) -> str:
    """The page in a frame that keeps it and a notebook apart."""
    return (
        '<iframe title="UMR document" sandbox="allow-scripts"'
        ' style="width:100%;height:640px;border:1px solid #ccc;resize:vertical"'
        f' srcdoc="{escape(render_page(document))}"></iframe>'
    )
