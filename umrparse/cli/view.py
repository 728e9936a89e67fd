"""`umrparse view`: a UMR file as a web page, or in another format."""

from pathlib import Path

import click

from umrparse.cli.options import encoding_option, output_option
from umrparse.formats.files import STANDARD_STREAM, load, write_whole
from umrparse.formats.outputs import ANNOTATION_FORMATS, OUTPUT_FORMATS, output_format_of, render


@click.command()
@click.argument("source", metavar="FILE")
@output_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(OUTPUT_FORMATS)),
    help="[default: by the extension of -o, else html]",
)
@click.option("--gold", metavar="FILE", help="Show the differences from this file in the page.")
@encoding_option
def command(
    source: str,
    output: str | None,
    output_format: str | None,
    gold: str | None,
    encoding: str | None,
) -> None:
    """Show a .umr or .json file as a web page, or export it without parsing again.

    FILE may be - for UMR on standard input. csv is the table of events, and graphml the whole
    document as one graph.
    """
    from umrparse.viewer.loading import load_for_viewing

    output_format = output_format or _format_by_extension(output)
    if gold and output_format != "html":
        raise click.ClickException(f"--gold needs a page, and the format is {output_format}")
    if output:
        _check_replaceable(Path(output), output_format, [source, *filter(None, [gold])])
    document = (load_for_viewing if output_format == "html" else load)(source, encoding)
    if output_format not in ANNOTATION_FORMATS and source != STANDARD_STREAM:
        document.id = document.id or Path(source).stem
    if gold:
        from umrparse.viewer.page import render_page

        write_whole(output, render_page(document, load_for_viewing(gold, encoding)))
    else:
        write_whole(output, render(document, output_format))


def _format_by_extension(output: str | None) -> str:
    if output is None or Path(output).suffix.lower() in ("", ".htm"):
        return "html"
    if known := output_format_of(output):
        return known
    raise click.ClickException(f"{output}: the extension names no format: give --format")


def _check_replaceable(target: Path, output_format: str, sources: list[str]) -> None:
    """A page or an export can be made again, but annotation may have been corrected by hand."""
    if not target.is_file() or not target.stat().st_size:
        return
    if any(Path(source).exists() and target.samefile(source) for source in sources):
        raise click.ClickException(f"{target} is an input: choose another name")
    if output_format in ANNOTATION_FORMATS or output_format_of(target) in ANNOTATION_FORMATS:
        raise click.ClickException(f"{target} exists and may hold corrections: choose another name")
