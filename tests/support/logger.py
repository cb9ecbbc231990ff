"""Text as the JINS MEME Data Logger writes it, and a stand-in for its TCP server."""

import asyncio
from contextlib import asynccontextmanager

FULL = "ACC_X,ACC_Y,ACC_Z,GYRO_X,GYRO_Y,GYRO_Z,EOG_L,EOG_R,EOG_H,EOG_V"
STANDARD = "ACC_X,ACC_Y,ACC_Z,EOG_L1,EOG_R1,EOG_L2,EOG_R2,EOG_H1,EOG_H2,EOG_V1,EOG_V2"
F1 = "-900,2600,-16300,131,-262,0,206,255,-49,-230"


def header(columns=FULL, mode="Full", rate="100Hz", acc="2g"):
    return (
        f"// Data mode  : {mode}\r\n// Transmission speed  : {rate}\r\n"
        f"// Acceleration sensor's range  : {acc}\r\n// Gyroscope sensor's range  : 250dps\r\n"
        f"//\r\n//ARTIFACT,NUM,DATE,{columns}\r\n"
    )


def rows(numbers, counts=F1):
    return "".join(f",{number},2026/01/02 03:04:05.67,{counts}\r\n" for number in numbers)


@asynccontextmanager
async def logger_server(*connections, piece=37):
    """Yields the address. Each client gets the next text, in pieces that split lines; the last stays on."""
    waiting, heard = list(connections), []

    async def serve(reader, writer):
        content = waiting.pop(0).encode() if waiting else b""
        for start in range(0, len(content), piece):
            writer.write(content[start : start + piece])
            await asyncio.sleep(0.001)
        if not waiting:
            heard.append(await reader.read())
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    assert not any(heard), "the logger must be sent nothing"
