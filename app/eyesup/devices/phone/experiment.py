"""Our phyphox experiment, and the QR code that loads it with no network."""

import io
import zipfile
import zlib

ACCELEROMETER, GYROSCOPE = ("at", "ax", "ay", "az"), ("gt", "gx", "gy", "gz")  # buffers: time, then the axes
BUILT_IN = ("acc_time", "accX", "accY", "accZ")  # of phyphox's own "Acceleration with g"
BUFFER_SIZE = 2000  # four seconds of the quickest phones


def experiment() -> str:
    """With no `rate`, the phone samples as fast as it can."""

    def outputs(buffers: tuple[str, ...]) -> str:
        return "".join(f'<output component="{name[1]}">{name}</output>' for name in buffers)

    containers = "".join(
        f'<container size="{BUFFER_SIZE}">{name}</container>' for name in ACCELEROMETER + GYROSCOPE
    )
    return (
        '<phyphox version="1.14" locale="en"><title>Eyes Up taps</title><category>Eyes Up</category>'
        "<description>Sends motion to Eyes Up.</description>"
        f"<data-containers>{containers}</data-containers>"
        f'<input><sensor type="accelerometer">{outputs(ACCELEROMETER)}</sensor>'
        f'<sensor type="gyroscope" ignoreUnavailable="true">{outputs(GYROSCOPE)}</sensor></input>'
        '<views><view label="Taps"><value label="z" unit="m/s²"><input>az</input></value></view></views>'
        "</phyphox>"
    )


def qr_payload() -> bytes:
    """An offline code: the app's name, the zip's checksum, "code 0 of 1", and the zip."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.phyphox"), experiment(), zipfile.ZIP_DEFLATED, compresslevel=9)
    return b"phyphox" + zlib.crc32(file.getvalue()).to_bytes(4, "big") + b"\0\1" + file.getvalue()


def qr_png() -> bytes:
    """One pixel a module, black on white with its quiet zone. Choosing the best mask would be slow."""
    import segno

    file = io.BytesIO()
    segno.make(qr_payload(), mode="byte", error="l", micro=False, mask=2).save(file, kind="png")
    return file.getvalue()
