import asyncio
import socket

import numpy as np
import pytest

from eyesup.devices.device import State
from eyesup.devices.meme.stream import LoggerStream, parse_address
from eyesup.errors import UserError
from eyesup.signals.clock import now
from support.logger import F1, FULL, header, logger_server, rows
from support.sinks import run_until


def stream(*connections, until, piece=37):
    async def listen():
        async with logger_server(*connections, piece=piece) as address:
            return await run_until(LoggerStream(address), until)

    return asyncio.run(listen())


def is_disconnected(sink):
    return any(status.state is State.DISCONNECTED for status in sink.statuses)


def test_rows_split_anywhere_arrive_on_the_key_clock_with_losses_counted():
    began_s = now()
    text = header(FULL + ",BattLv") + rows([*range(50, 60), *range(63, 73)], F1 + ",4")
    sink = stream(text, until=lambda sink: sink.count == 20)
    assert (np.diff(sink.block.times) > 0).all()
    assert began_s - 1 < sink.block.times[0] < now()
    assert set(sink.block["eog_v"]) == {-230}
    assert (sink.statuses[-1].lost_packets, sink.statuses[-1].battery) == (3, 0.8)


def test_rows_that_come_ten_at_a_time_are_spaced_by_their_numbers():
    sink = stream(header(rate="50Hz") + rows(range(1, 11)), until=lambda sink: sink.count == 10, piece=9999)
    assert np.diff(sink.block.times) == pytest.approx(0.02)


def test_a_new_measurement_brings_new_ranges_and_no_losses():
    text = rows([98]) + header() + rows([99, 100]) + header(acc="4g") + rows(range(1, 30))
    sink = stream(text, until=lambda sink: sink.count and sink.block["acc_z"][-1] < -1.9)
    assert sink.block["acc_z"][0] == pytest.approx(-0.995, abs=1e-3)
    assert (np.diff(sink.block.times) > 0).all()
    assert sink.statuses[-1].lost_packets == 0


def test_it_reconnects_when_the_logger_goes_away():
    sink = stream(header() + rows([1, 2]), header() + rows([1, 2]), until=lambda sink: sink.count == 4)
    assert is_disconnected(sink)
    assert sink.statuses[-1].state is State.CONNECTED


def test_a_logger_that_falls_silent_is_not_shown_as_connected(monkeypatch):
    monkeypatch.setattr("eyesup.devices.meme.stream.SILENCE_S", 0.05)
    sink = stream(header() + rows([1]), until=lambda s: s.count and s.statuses[-1].state is State.CONNECTING)
    assert "Start a measurement" in sink.statuses[-1].message


@pytest.mark.parametrize(
    ("text", "message"), [(header() + ",1,oops\r\n", "line 7: ACC_X"), ("x" * 200_000, "too long")], ids="ab"
)
def test_other_text_is_refused_with_its_cause(text, message):
    assert message in stream(text, until=is_disconnected, piece=200_000).statuses[-1].message


def test_a_closed_port_says_how_to_open_it():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        sink = asyncio.run(run_until(LoggerStream(f"127.0.0.1:{taken.getsockname()[1]}"), is_disconnected))
    assert "Turn on TCP" in sink.statuses[-1].message


def test_addresses():
    assert parse_address("lab-3") == ("lab-3", 88)
    assert parse_address("[::1]:60000") == ("::1", 60000)
    for bad in ("", ":88", "lab:0", "lab:port", "lab:70000"):
        with pytest.raises(UserError, match="tcp:HOST:PORT"):
            parse_address(bad)
