"""The formats in which a parsed document can be written."""

from pathlib import Path, PurePath
from pkgutil import resolve_name

from umrparse.document import Document

# Each name is also the format's extension. A writer is imported only when it is used.
OUTPUT_FORMATS = {
    "umr": "umrparse.formats.umr_writer:write_umr",
    "json": "umrparse.formats.json_format:write_json",
    "html": "umrparse.viewer.page:render_page",
    "csv": "umrparse.exports.events:write_events_csv",
    "graphml": "umrparse.exports.network:write_graphml",
}
# The others are exports, which can be made again from these.
ANNOTATION_FORMATS = ("umr", "json")


def render(document: Document, output_format: str) -> str:
    text: str = resolve_name(OUTPUT_FORMATS[output_format])(document)
    return text


def output_format_of(path: str | Path) -> str | None:
    """The output format that a file's extension stands for, if any."""
    extension = PurePath(path).suffix.lower().removeprefix(".")
    return extension if extension in OUTPUT_FORMATS else None
