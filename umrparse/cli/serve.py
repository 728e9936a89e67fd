"""`umrparse serve`."""

import errno
from typing import Any

import click

from umrparse.cli.options import pipeline_options


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@pipeline_options
def command(port: int, **settings: Any) -> None:
    """Parse in a web page, or through a JSON endpoint, on this computer only."""
    from umrparse.pipeline import Pipeline
    from umrparse.viewer.server import HOST, create_server

    try:
        server = create_server(Pipeline(**settings), port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise click.ClickException(f"port {port} is in use: choose another with --port") from error
    click.echo(f"Open http://{HOST}:{server.getsockname()[1]}/ (Ctrl+C stops the server)", err=True)
    server.run()
