import sys
from typing import Annotated

from typer import Option

from gridglot.cli.arguments import Plugins, load_plugins
from gridglot.cli.output import json_text, say
from gridglot.schema import GridglotError
from gridglot.server import serve


def serve_command(
    port: Annotated[int, Option("--port", "-p", metavar="N", help="0 takes any free one.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    short_links: Annotated[
        bool, Option("--short-links/--offline", help="Whether requests may have short links fetched.")
    ] = False,
    cors: Annotated[
        list[str] | None, Option(metavar="ORIGIN", help="A site whose pages may call the API, or *.")
    ] = None,
    max_body: Annotated[int, Option(metavar="BYTES", help="The largest request.")] = 4_000_000,
    max_solve_seconds: Annotated[float, Option(metavar="SECONDS", help="The longest search.")] = 30,
    max_solves: Annotated[int, Option(metavar="N", help="How many searches run at once.")] = 2,
    plugins: Plugins = None,
    as_json: Annotated[bool, Option("--json", help="Print the host and port as JSON first.")] = False,
) -> int:
    """Run the HTTP API and the web page.

    \b
    Examples:
      gridglot serve
      gridglot serve --port 9000 --short-links --cors https://puzzles.example
    """
    load_plugins(plugins)
    if as_json:
        if port == 0:
            raise GridglotError("--json cannot know the port that 0 will take; name a port")
        say(json_text({"host": host, "port": port}))
        sys.stdout.flush()
    serve(
        host,
        port,
        short_links=short_links,
        cors_origins=cors or (),
        max_body=max_body,
        max_solve_seconds=max_solve_seconds,
        max_solves=max_solves,
    )
    return 0
