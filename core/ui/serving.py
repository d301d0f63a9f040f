"""Starting the web server, for this machine alone or for the classroom."""

import socket
import sys
from ipaddress import ip_address
from pathlib import Path

import psutil
import segno
from streamlit.web import cli

from ventana.core.runs.server import SERVER
from ventana.core.text import Problem

APP = Path(__file__).parents[2] / "streamlit_app.py"
PORTS = range(8501, 8601)
VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def serve(port: int | None, classroom: bool, open_browser: bool) -> None:
    listen = "0.0.0.0" if classroom else "127.0.0.1"
    port = _free_port(listen, [port] if port else list(PORTS))
    hosts = ["localhost", "127.0.0.1"]
    print(f"Ventana: http://localhost:{port}  (Ctrl-C stops it)", flush=True)
    if classroom:
        if not (addresses := network_addresses()):
            raise Problem("runs.no_network")
        SERVER.address = f"http://{addresses[0]}:{port}"
        hosts = ["*"]  # students may arrive by any of this machine's names and addresses
        print("For the class:", "  or  ".join(f"http://{each}:{port}" for each in addresses))
        segno.make(SERVER.address).terminal(compact=(sys.stdout.encoding or "").lower() == "utf-8")
        sys.stdout.flush()

    flags = [f"--server.address={listen}", f"--server.port={port}"]
    flags += [f"--server.allowedHosts={host}" for host in hosts]
    flags += ["--logger.hideWelcomeMessage=true"]
    if not open_browser:
        flags += ["--server.headless=true"]
    cli.main(["run", str(APP), *flags], standalone_mode=False)


def network_addresses() -> list[str]:
    """This machine's addresses, the likeliest first. Nothing is sent to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip.is_link_local, not ip.is_private, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
        if not (ip := ip_address(address.address)).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def _free_port(host: str, ports: list[int]) -> int:
    for port in ports:
        try:
            socket.create_server((host, port)).close()
        except OSError:
            continue
        return port
    raise Problem("runs.port_taken")
