"""The `ventana` command."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ventana.core.data.files.loading import digests, load_files
from ventana.core.data.files.tables import AmbiguousColumn
from ventana.core.runs.server import SERVER
from ventana.core.runs.workers import DaskWorkers, LocalWorkers
from ventana.core.settings.links import read_link, with_data
from ventana.core.text import Problem


def main() -> None:
    options = _options()
    try:
        SERVER.cap = options.cap
        SERVER.class_data = load_files(options.names, options.sentences, options.column)
        (_run if options.command else _serve)(options)
    except Problem as problem:
        hint = " Choose one with --column NAME." if isinstance(problem, AmbiguousColumn) else ""
        print(f"ventana: {problem}{hint}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        SERVER.close()


def _run(options: Namespace) -> None:
    link = with_data(read_link(options.link), digests(SERVER.class_data))
    SERVER.workers = DaskWorkers(options.scheduler) if options.scheduler else None

    from ventana.core.reports import Runner, report  # after the checks: torch takes a while

    finish = Runner(options.cap, SERVER.lab if SERVER.workers else None)
    print(json.dumps(report(link, finish), indent=2, allow_nan=False))


def _serve(options: Namespace) -> None:
    scheduler = options.scheduler
    SERVER.workers = DaskWorkers(scheduler) if scheduler else LocalWorkers(options.workers)

    from ventana.core.ui.serving import serve  # while the workers start

    serve(options.port, options.classroom, open_browser=not options.no_browser)


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="ventana",
        description="Serve the dashboard or, with `run LINK`, print a page's figures.",
    )
    add = parser.add_argument
    add("command", nargs="?", choices=["run"], metavar="run", help="do one page's work, as JSON")
    add("link", nargs="?", metavar="LINK", help="a whole URL, or just 'training?m=2&h=100'")
    add("--names", metavar="FILE", help="a list of names: text, CSV, Excel or JSON")
    add("--sentences", metavar="FILE", help="sentences with two labels, or with stars")
    add("--column", metavar="NAME", help="the column of names (or labels): its header or number")
    add("--scheduler", metavar="ADDRESS", help="train on a Dask cluster")
    add("--cap", type=_positive, default=1.0, metavar="N", help="allow runs N times as large")
    add = parser.add_argument_group("when serving").add_argument
    add("--classroom", action="store_true", help="serve the local network, and show a QR code")
    add("--port", type=int, help="default: 8501, or the next free one")
    add("--workers", type=int, metavar="N", help="default: one a core, up to 6")
    add("--no-browser", action="store_true", help="do not open a browser")

    options = parser.parse_intermixed_args()
    if options.command and not options.link:
        parser.error("run needs a LINK, such as 'training?m=2&h=100'")
    if options.column and not (options.names or options.sentences):
        parser.error("--column needs --names or --sentences")
    if options.workers is not None and not 1 <= options.workers <= 60:
        parser.error("--workers must be from 1 to 60")
    if options.port is not None and not 1 <= options.port <= 65535:
        parser.error("--port must be from 1 to 65535")
    return options


def _positive(text: str) -> float:
    if not (value := float(text)) > 0:
        raise ArgumentTypeError("must be above 0")
    return value
