"""`umrparse convert`: a file of AMR graphs to UMR."""

from pathlib import Path

import click

from umrparse.cli import options
from umrparse.errors import InputError
from umrparse.formats.files import read_text, source_name
from umrparse.formats.outputs import output_format_of, render


@click.command()
@click.argument("source", metavar="FILE.amr")
@options.output_option
@options.format_option
@options.encoding_option
@options.force_option
@options.heuristics_option
@options.ud_model_option
def command(
    source: str,
    output: str | None,
    output_format: str | None,
    encoding: str | None,
    force: bool,
    heuristics: Path | None,
    ud_model: Path | None,
) -> None:
    """Convert a file of AMR graphs to UMR. FILE may be - for standard input."""
    from umrparse.convert.converter import Converter
    from umrparse.convert.documents import convert_document
    from umrparse.corpus.output import write_output
    from umrparse.document import Document
    from umrparse.formats.amr import read_amr
    from umrparse.syntax.analyser import Analyser

    converter = Converter(heuristics)
    amrs = Document(read_amr(read_text(source, encoding), source_name(source)))
    if not any(sentence.graph for sentence in amrs.sentences):
        raise InputError("no AMR graph in the file", source_name(source))

    def converted() -> str:
        document = convert_document(amrs, Analyser(ud_model), converter)
        return render(document, output_format or output_format_of(output or "") or "umr")

    write_output(output, source, converted, force=force)
