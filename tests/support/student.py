"""A visitor without a browser, who speaks Streamlit's own protocol."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect


@dataclass
class Visit:
    first_curve: float | None = None  # seconds
    done: float | None = None
    result: bool = False
    errors: list[str] = field(default_factory=list)
    alerts: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)  # the keys of the settings on screen
    text: str = ""


class Student:
    def __init__(self, socket):
        self.socket = socket

    async def open(self, link, until="done"):
        """Ask for a link, and read until the page is done or until its first curve."""
        page, _, query = link.partition("?")
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = page, query
        began, visit, ours = perf_counter(), Visit(), False
        await self.socket.send(request.SerializeToString())
        while getattr(visit, until) is None and visit.done is None:
            message = ForwardMsg.FromString(await self.socket.recv())
            kind = message.WhichOneof("type")
            ours |= kind == "new_session"  # anything earlier belongs to the last link
            if ours and kind == "delta":
                _read(message.delta, visit, perf_counter() - began)
            elif ours and kind == "script_finished":
                early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
                visit.done = None if early else perf_counter() - began
        return visit


def _read(delta, visit, seconds):
    visit.result |= delta.add_block.id.endswith("-result")
    element = delta.new_element
    match element.WhichOneof("type"):
        case "vega_lite_chart":
            visit.first_curve = visit.first_curve or seconds
        case "exception":
            visit.errors.append(element.exception.message)
        case "alert":
            visit.alerts.append(element.alert.body)
        case kind if "-setting:" in (name := getattr(getattr(element, kind or "empty"), "id", "")):
            visit.controls.append(name.split(":")[-2])
        case "markdown" | "html" as kind:
            visit.text += getattr(element, kind).body + "\n"


@asynccontextmanager
async def student(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    options = {
        "max_size": None,
        "max_queue": None,
        "ping_interval": None,
        "proxy": None,
        "open_timeout": 60,
    }
    async with connect(address, subprotocols=["streamlit"], **options) as socket:
        yield Student(socket)


def apart(coroutine):
    """Run it in a thread of its own: Playwright keeps an event loop in the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def open_all(server, links):
    """One student's visit to each link in turn, by link."""

    async def one_by_one():
        async with student(server) as visitor:
            return {link: await visitor.open(link) for link in links}

    return apart(one_by_one())
