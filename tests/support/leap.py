"""Stand-ins for the Leap service's WebSocket and for Ultraleap's bindings, and words as strokes."""

import enum
import queue
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import numpy as np
from websockets import ConnectionClosed
from websockets.sync.server import serve

from eyesup.devices.leap.frames import to_messages
from eyesup.keyboard.layout import load_layout
from eyesup.recognition.air.gestures import Gesture
from eyesup.signals.hands import Hands

IDLE_S = 0.2
RESTART = object()


def fingers(word, layout="us"):
    return [int(load_layout(layout).finger(letter)) for letter in word]


def moves(sentence):
    """The strokes of each word, and the thumb that takes its first candidate."""
    return [move for word in sentence.split() for move in (*fingers(word), Gesture.ACCEPT)]


@contextmanager
def closed_port():
    """A port that is ours, and on which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


class LeapService:
    """Sends what it is given to its client. Meanwhile it sends frames without hands, unless `silent`."""

    def __init__(self, *, silent=False, **options):
        self.paths, self.requests = [], []
        self._silent, self._queue, self._clock_s = silent, queue.SimpleQueue(), 5000.0
        self._server = serve(self._serve, "127.0.0.1", 0, compression=None, **options)
        self.port = self._server.socket.getsockname()[1]
        self.spec = f"leap:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._queue.put(RESTART)
        self._server.shutdown()

    def send(self, *items):
        """Queue messages, Hands, or RESTART, which drops the client and sets the clock back."""
        for item in items:
            self._queue.put(item)

    def _serve(self, client):
        self.paths.append(client.request.path)
        with suppress(ConnectionClosed):
            client.send('{"serviceVersion":"2.3.1","version":6}')
            self.requests += [client.recv() for _ in range(3)]
            while (item := self._next()) is not RESTART:
                for message in self._timed(item) if isinstance(item, Hands) else [item]:
                    client.send(message, text=True)
            self._clock_s = 1.0

    def _next(self):
        try:
            return self._queue.get(timeout=IDLE_S)
        except queue.Empty:
            return "{}" if self._silent else Hands.unseen([0.0])

    def _timed(self, hands):
        times = hands.times - hands.times[0] + self._clock_s + IDLE_S
        self._clock_s = times[-1]
        return to_messages(Hands(times, hands.values))


class LeapError(Exception):
    pass


class LeapTimeoutError(LeapError):
    pass


class Listener:
    def on_error(self, error):
        pass


def fake_bindings(hands, *, failures=0):
    """A module `leap` with the real one's traps. Each connection gives these hands, and then stalls."""
    hand_type = enum.Enum("HandType", "Left Right")
    connections = []

    class Connection:
        def __init__(self, *, listeners=None, poll_timeout=1):
            self.listeners, self.is_open, self.mode = listeners, False, None
            self._poller = threading.Thread(target=self._poll)
            connections.append(self)

        def connect(self, *, timeout=10):
            assert not self.is_open
            self.is_open = True  # and it stays so after a failure
            if len(connections) <= failures:
                raise LeapTimeoutError
            self._poller.start()

        def set_tracking_mode(self, mode):
            assert self.is_open
            self.mode = mode

        def disconnect(self):
            if self._poller.ident:
                self._poller.join()
            self.is_open = False

        def _poll(self):
            for row, time_s in enumerate(hands.times):
                seen = [hand(row, side) for side in (1, 0) if not np.isnan(hands.ids[row, side])]
                event = SimpleNamespace(timestamp=round(time_s * 1e6), hands=seen)
                for listener in self.listeners:
                    listener.on_tracking_event(event)
                    listener.on_error(LeapTimeoutError())
                vars(event).clear()  # the memory is valid only until the next poll

    def vector(values):
        return SimpleNamespace(**dict(zip("xyz", values.tolist(), strict=True)))

    def digit(joints):
        bones = [
            SimpleNamespace(prev_joint=vector(joints[i]), next_joint=vector(joints[i + 1])) for i in range(4)
        ]
        return SimpleNamespace(bones=bones, distal=bones[-1])

    def hand(*at):
        palm = {"position": hands.palm[at], "normal": hands.normal[at], "direction": hands.direction[at]}
        return SimpleNamespace(
            id=int(hands.ids[at]),
            type=list(hand_type)[at[1]],
            palm=SimpleNamespace(**{name: vector(values) for name, values in palm.items()}),
            digits=list(map(digit, hands.joints[at])),
        )

    return SimpleNamespace(
        Connection=Connection,
        Listener=Listener,
        LeapError=LeapError,
        HandType=hand_type,
        TrackingMode=enum.Enum("TrackingMode", "Desktop HMD ScreenTop"),
        connections=connections,
    )
