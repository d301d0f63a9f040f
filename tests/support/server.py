"""A server of our own, on a free loopback port."""

import os
import signal
import socket
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared" / "data"
VENTANA = [sys.executable, "-m", "core"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


@dataclass
class Server:
    process: psutil.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    @property
    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    @property
    def workers(self):
        return [p for p in self.family if "LokyProcess" in " ".join(p.cmdline())]

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/_stcore/health")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()


@contextmanager
def started(command, **options):
    """A process that ends with the block, together with its children."""
    process = psutil.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def serving(*arguments, command=VENTANA, script=None, cwd=ROOT, env=None):
    """`ventana`, or `streamlit run` if given a script."""
    port = free_port()
    if script:
        flags = [f"--server.port={port}", "--server.headless=true", *arguments]
        line = [sys.executable, "-m", "streamlit", "run", str(script), *flags]
    else:
        line = [*command, f"--port={port}", "--no-browser", *arguments]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        # A shell's background jobs inherit an ignored Ctrl-C; a teacher's terminal does not.
        listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
        with started(line, cwd=cwd, env=env, stdout=log, stderr=log, **listening) as process:
            server = Server(process, port, Path(log.name))
            wait_until(server.answers)
            yield server
