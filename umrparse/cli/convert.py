"""`umrparse convert`: a file of AMR graphs to UMR."""

from pathlib import Path

import click


@click.command()
@click.argument("source", metavar="FILE.amr")
@click.option("-o", "--output", metavar="PATH", help="Write here instead of to standard output.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["umr", "json"]),
    help="Output format.  [default: json if PATH ends in .json, else umr]",
)
@click.option("--encoding", help="The encoding of FILE.  [default: UTF-8]")
@click.option(
    "--heuristics",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of rule tables that replace the shipped ones.",
)
@click.option(
    "--ud-model",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A UDPipe 1 model to use instead of the shipped one.",
)
def command(
    source: str,
    output: str | None,
    output_format: str | None,
    encoding: str | None,
    heuristics: Path | None,
    ud_model: Path | None,
) -> None:
    """Convert a file of AMR graphs to UMR. FILE may be - for standard input."""
    from umrparse.convert.converter import Converter
    from umrparse.convert.documents import convert_document
    from umrparse.document import Document
    from umrparse.errors import InputError
    from umrparse.formats.amr import read_amr
    from umrparse.formats.files import read_text, source_name, write_whole
    from umrparse.formats.json_format import write_json
    from umrparse.formats.umr_writer import write_umr
    from umrparse.syntax.analyser import Analyser

    converter = Converter(heuristics)
    amrs = Document(read_amr(read_text(source, encoding), source_name(source)))
    if not any(sentence.graph for sentence in amrs.sentences):
        raise InputError("no AMR graph in the file", source_name(source))
    document = convert_document(amrs, Analyser(ud_model), converter)
    as_json = output_format == "json" if output_format else (output or "").endswith(".json")
    write_whole(output, write_json(document) if as_json else write_umr(document))
