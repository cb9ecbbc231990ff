"""A fake phone on loopback, which answers as phyphox's remote interface does on Android or on iOS."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from eyesup.devices.phone.experiment import ACCELEROMETER, BUFFER_SIZE, GYROSCOPE
from eyesup.recognition.taps.gate import Motion
from eyesup.signals.clock import now
from eyesup.simulation.taps import spliced

RATE_HZ = 200
DRIFT = 0.01  # x grows by this much a second, so that a test can tell which sample it was given


class FakePhone:
    def __init__(self, ios=False):
        self.ios, self.away, self.has_gyroscope = ios, False, True
        self.spoil = lambda buffers: None  # may change each answer's lists
        self.paths = []
        self._sessions = 0
        self._lock = threading.RLock()
        self.open(ACCELEROMETER + GYROSCOPE)
        self._server = HTTPServer(("127.0.0.1", 0), _Handler)
        self._server.phone = self
        self.address = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def open(self, names):
        with self._lock:
            self.names, self._sessions = names, self._sessions + 1
            self.clear()

    def clear(self):
        with self._lock:
            self._before_s, self._started_s, self._taps, self._cleared = 0.0, None, [], True

    def start(self, ahead_s=0.0):
        with self._lock:
            self._before_s += ahead_s
            self._started_s = self._started_s or now()

    def pause(self):
        with self._lock:
            self._before_s, self._started_s = self.time_s, None

    def play(self, taps, after_s=0.3):
        """Feel these taps, each given with its time, starting soon."""
        with self._lock:
            self._taps += [(self.time_s + after_s + time_s, tap) for time_s, tap in taps]

    @property
    def time_s(self):
        return self._before_s + (now() - self._started_s if self._started_s else 0)

    def answer(self, path):
        url = urlsplit(path)
        with self._lock:
            self.paths.append(path)
            if url.path == "/config":
                return {
                    "title": "Any",
                    "buffers": [{"name": name, "size": BUFFER_SIZE} for name in self.names],
                }
            if url.path == "/control":
                self.start()
                return {"result": True}
            return self._get(dict(parse_qsl(url.query, keep_blank_values=True)))

    def _get(self, asked):
        held, buffers = self._buffers(), {}
        for name, how in asked.items():
            after, _, clock = how.partition("|")
            if clock and clock not in held:
                return None
            if name not in held:
                continue
            if not how:
                mode, values = "single", list(held[name][-1:]) or [None] * self.ios
            elif how == "full" or (self._cleared and not self.ios):
                mode, values = "full", held[name]
            else:
                assert float(after) >= 0
                mode, values = "partial", held[name][held[clock or name] > float(after) * (1 + 1e-7)]
            rounded = [value and float(f"{value:.8g}") for value in values]
            buffers[name] = {"size": BUFFER_SIZE, "updateMode": mode, "buffer": rounded}
        self._cleared = False
        self.spoil({name: each["buffer"] for name, each in buffers.items()})
        return {
            "buffer": buffers,
            "status": {"session": f"s{self._sessions}", "measuring": bool(self._started_s)},
        }

    def _buffers(self):
        times = np.arange(int(self.time_s * RATE_HZ))[-BUFFER_SIZE:] / RATE_HZ
        still = np.tile([0, 0, 9.80665, 0, 0, np.pi], (len(times), 1))
        still[:, 0] = DRIFT * times
        felt = spliced(Motion(times, still), self._taps).values
        turning = slice(None if self.has_gyroscope else 0)
        columns = [times, *felt.T[:3], times[turning] - 0.001, *felt[turning].T[3:]]
        return dict(zip(self.names, columns, strict=False))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.phone.away:
            return
        answer = self.server.phone.answer(self.path)
        self.send_response(400 if answer is None else 200)
        with suppress(ConnectionError):  # the client has been stopped
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass
