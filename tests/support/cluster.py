"""A Dask scheduler and two workers of our own, on loopback, started as the manual says."""

import subprocess
from contextlib import ExitStack, contextmanager

from distributed import Client

from tests.support.server import free_port, started


@contextmanager
def dask_cluster(python, **options):
    """Yields the address, a client and the workers' processes."""
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    dask = [python, "-m", "dask"]
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    options |= {"stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        stack.enter_context(started([*dask, "scheduler", f"--port={port}", *local], **options))
        worker = [*dask, "worker", address, "--nthreads=1", "--no-nanny", *local]
        workers = [stack.enter_context(started(worker, **options)) for _ in range(2)]
        client = stack.enter_context(Client(address, timeout=60))
        client.wait_for_workers(2, timeout=60)
        yield address, client, workers
