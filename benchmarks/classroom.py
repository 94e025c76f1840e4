"""A class on one server, on loopback: python -m benchmarks.classroom CORPUS

Visitors speak Streamlit's protocol without a browser, so a click's time is the server's part of it.
"""

import argparse
import asyncio
import itertools
import json
import random
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

import core
from tools.driver import APP_COMMAND, serve

from .actions import ACTIONS
from .markdown import duration, table

_SECONDS_BETWEEN_CLICKS = 5
_CLICKS_ON_A_PAGE = 3
_SECONDS_KEPT = 10
"""How long the server keeps the files of those who left. It is short here, to see their release."""
_LONGEST_WAIT = 180


@dataclass
class Round:
    clicks: list[float] = field(default_factory=list)
    builds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    memory: list[int] = field(default_factory=list)


@dataclass
class Visitor:
    socket: ClientConnection
    record: Round
    page: str = ""
    page_hash: str = ""
    widgets: dict[str, str] = field(default_factory=dict)
    """The id of the latest widget of each kind."""

    async def run(self, page: str, **widget: Any) -> float:
        """Seconds until the page has been sent whole."""
        message, started = BackMsg(), perf_counter()
        self.page = message.rerun_script.page_name = page
        if widget:
            message.rerun_script.page_script_hash = self.page_hash
            message.rerun_script.widget_states.widgets.add(**widget)
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(
                await asyncio.wait_for(self.socket.recv(decode=False), _LONGEST_WAIT)
            )
            self.page_hash = answer.navigation.page_script_hash or self.page_hash
            element = answer.delta.new_element
            kind = element.WhichOneof("type")
            if kind == "exception":
                self.record.errors.append(page)
            elif kind == "text_area" or (
                kind == "bidi_component" and element.bidi_component.id.endswith("bridge")
            ):
                self.widgets[kind] = getattr(element, kind).id
            if (
                answer.HasField("script_finished")
                and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return perf_counter() - started

    async def pick(self, change: dict[str, Any]) -> float:
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.widgets['bidi_component']}__events"
        return await self.run(
            self.page, id=trigger, json_trigger_value=json.dumps([{"event": "pick", "value": change}])
        )


async def attend(address: str, seed: int, text: str | None, seconds: float, record: Round) -> None:
    chance, end = random.Random(seed), perf_counter() + seconds
    await asyncio.sleep(chance.uniform(0, _SECONDS_BETWEEN_CLICKS))
    arrived = perf_counter()
    async with connect(
        f"{address.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None
    ) as socket:
        visitor = Visitor(socket, record)
        record.clicks.append(await visitor.run("files" if text else "measures"))
        if text:
            await asyncio.sleep(30)
            pasting = await visitor.run("files", id=visitor.widgets["text_area"], string_value=text)
            record.builds.append(pasting + await visitor.run("map"))
        for number in itertools.count():
            # Each keeps its own beat. Otherwise one stall would leave all clicking at the same instant.
            pause = (arrived - perf_counter()) % _SECONDS_BETWEEN_CLICKS
            if perf_counter() + pause > end:
                return
            await asyncio.sleep(pause)
            if number % _CLICKS_ON_A_PAGE == 0:
                action = chance.choice(ACTIONS)
                record.clicks.append(await visitor.run(action.page))
            else:
                record.clicks.append(await visitor.pick(action.change(chance.randrange(100))))


async def one_round(address: str, server: psutil.Process, number: int, text: str, options: Any) -> Round:
    record, seeds = Round(), range(number * options.visitors, (number + 1) * options.visitors)
    # A first line of its own makes each builder's corpus a new one.
    texts = [
        f"Text {seed}.\n{text}" if place < options.builders else None for place, seed in enumerate(seeds)
    ]
    visits = asyncio.gather(
        *(attend(address, seed, own, options.seconds, record) for seed, own in zip(seeds, texts)),
        return_exceptions=True,
    )
    while not visits.done():
        record.memory.append(server.memory_info().rss)
        await asyncio.sleep(0.2)
    record.errors += [repr(error) for error in visits.result() if error]
    await asyncio.sleep(3 * _SECONDS_KEPT)
    record.memory.append(server.memory_info().rss)
    return record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="English text, which each builder brings")
    for name, default in {"visitors": 30, "builders": 3, "seconds": 180, "rounds": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    text = "\n\n".join(document.text for document in core.read_documents([options.corpus]))
    # The driver's own address flag comes last, so the server stays on loopback.
    command = (*APP_COMMAND, "--classroom", "--server.disconnectedSessionTTL", str(_SECONDS_KEPT))
    with serve(command) as (address, process):
        server = psutil.Process(process.pid)
        rounds = [asyncio.run(one_round(address, server, n, text, options)) for n in range(options.rounds)]
    header = [
        "Round",
        "Clicks",
        "Errors",
        "Median",
        "95th percentile",
        "Slowest",
        "Own build",
        "Peak memory",
        "Afterwards",
    ]
    rows = [
        [
            *map(str, (number, len(record.clicks), len(record.errors))),
            *map(duration, [*np.percentile(record.clicks, [50, 95, 100]), max(record.builds, default=0)]),
            *(f"{size / 1e9:.2f} GB" for size in (max(record.memory), record.memory[-1])),
        ]
        for number, record in enumerate(rounds, 1)
    ]
    print(table(header, rows), *{error for record in rounds for error in record.errors}, sep="\n")


if __name__ == "__main__":
    main()
