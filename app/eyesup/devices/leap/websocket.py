"""Frames from the tracking service's WebSocket, on this computer only."""

from collections.abc import AsyncGenerator
from contextlib import suppress

from websockets import ConnectionClosed, InvalidHandshake, Subprotocol
from websockets.asyncio.client import ClientConnection, connect

from eyesup.devices.leap.frames import Frame, parse_frame
from eyesup.errors import UserError

HOST = "127.0.0.1"
PORT = 6437
PATH = "v6.json"
TIMEOUT_S = 2.0
# Ultraleap's bridge compares these texts exactly, so they hold no spaces.
REQUESTS = ('{"background":true}', '{"focused":true}', '{"optimizeHMD":false}')


async def frames(port: int) -> AsyncGenerator[Frame]:
    """Stream until the service closes the connection. A malformed frame costs only itself."""
    async with await _connect(port) as service:
        with suppress(ConnectionClosed):
            for request in REQUESTS:
                await service.send(request)
            while True:
                try:
                    frame = parse_frame(await service.recv(decode=False))
                except ValueError:
                    continue
                if frame:
                    yield frame


async def _connect(port: int) -> ClientConnection:
    # The old service wants no subprotocol; whether the bridge insists on its own is not documented.
    for subprotocols in (None, [Subprotocol(PATH)]):
        try:
            return await connect(
                f"ws://{HOST}:{port}/{PATH}",
                host=HOST,  # with the host and port named, no redirect can lead elsewhere
                port=port,
                proxy=None,
                subprotocols=subprotocols,
                compression=None,
                ping_interval=None,
                open_timeout=TIMEOUT_S,
                close_timeout=0,
            )
        except (InvalidHandshake, ValueError):
            continue
        except OSError as error:
            raise UserError(f"No Leap service answers on port {port}.") from error
    raise UserError(f"The program on port {port} is not a Leap service.")
