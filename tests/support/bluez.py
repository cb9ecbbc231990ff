"""A fake BlueZ on a private bus, so that bleak's own Linux backend talks to fake glasses."""

import asyncio
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

ADAPTER = "/org/bluez/hci0"
SERVICE, COMMANDS, NOTIFY = (f"d6f25bd{digit}-5b54-4360-96d8-7aa62e04c7ef" for digit in "124")
BUS = """<busconfig><type>session</type><listen>unix:dir={folder}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class Radio:
    """`shape` turns each sample packet into the notifications that carry it."""

    def __init__(self, *glasses):
        self.glasses = {f"{ADAPTER}/dev_00_00_00_00_00_0{index}": one for index, one in enumerate(glasses)}
        self.shape = lambda packet: [packet]
        self.out_of_reach = set()
        self._connected, self._scanning, self._since = set(), False, {}

    def vanish(self, glasses):
        self.out_of_reach.add(glasses)

    async def serve(self, address, ready, stop):
        from dbus_fast.aio import MessageBus

        self._bus = await MessageBus(bus_address=address).connect()
        self._bus.add_message_handler(self._handle)
        await self._bus.request_name("org.bluez")
        ready.set()
        while not stop.is_set():
            await asyncio.sleep(0.02)
            for path, glasses in self.glasses.items():
                self._step(path, glasses)
        self._bus.disconnect()

    def _step(self, path, glasses):
        if glasses in self.out_of_reach:
            self._link(path, False)
        elif path not in self._connected and self._scanning:
            self._changed(path, "Device1", RSSI=("n", glasses.rssi))
        if path not in self._connected or not glasses.running:
            self._since[path] = time.perf_counter()
        while time.perf_counter() - self._since[path] > 1 / glasses.rate_hz:
            self._since[path] += 1 / glasses.rate_hz
            for notification in self.shape(glasses.sample()):
                self._notify(path, notification)

    def _link(self, path, up):
        if up != (path in self._connected):
            self._connected ^= {path}
            self._changed(path, "Device1", Connected=("b", up), ServicesResolved=("b", up))

    def _notify(self, path, data):
        self._changed(f"{path}/service0010/char0014", "GattCharacteristic1", Value=("ay", data))

    def _changed(self, path, interface, **values):
        from dbus_fast import Message

        body = [f"org.bluez.{interface}", _variants(values), []]
        signal = ("org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", body)
        self._bus.send(Message.new_signal(path, *signal))

    def _handle(self, message):
        from dbus_fast import Message, MessageType

        if message.message_type != MessageType.METHOD_CALL:
            return None
        member, path = message.member, message.path.partition("/service")[0]
        if member == "GetManagedObjects":
            return Message.new_method_return(message, "a{oa{sa{sv}}}", [self._objects()])
        if member in ("StartDiscovery", "StopDiscovery"):
            self._scanning = member == "StartDiscovery"
        elif member in ("Connect", "Disconnect"):
            self._link(path, member == "Connect")
        elif member == "WriteValue":
            if path not in self._connected:
                return Message.new_error(message, "org.bluez.Error.Failed", "Not connected")
            assert message.body[1]["type"].value == "request"
            if reply := self.glasses[path].answer(bytes(message.body[0])):
                self._notify(path, reply)
        return Message.new_method_return(message)

    def _objects(self):
        found = {ADAPTER: ("Adapter1", {"Powered": ("b", True), "Roles": ("as", ["central"])})}
        for path, glasses in self.glasses.items():
            service, up = f"{path}/service0010", ("b", path in self._connected)
            name, address = ("s", glasses.name), ("s", path.partition("dev_")[2].replace("_", ":"))
            device = {"Address": address, "Name": name, "Alias": name, "Adapter": ("o", ADAPTER)}
            found[path] = "Device1", device | {"Connected": up, "ServicesResolved": up, "UUIDs": ("as", [])}
            found[service] = "GattService1", {"UUID": ("s", SERVICE), "Device": ("o", path)}
            for handle, uuid, flag in (("0012", COMMANDS, "write"), ("0014", NOTIFY, "notify")):
                facts = {"UUID": ("s", uuid), "Service": ("o", service), "Flags": ("as", [flag])}
                found[f"{service}/char{handle}"] = "GattCharacteristic1", facts
        return {path: {f"org.bluez.{kind}": _variants(facts)} for path, (kind, facts) in found.items()}


def _variants(values):
    from dbus_fast import Variant

    return {name: Variant(*value) for name, value in values.items()}


@contextmanager
def on_the_air(radio, folder, monkeypatch):
    if sys.platform != "linux" or not shutil.which("dbus-daemon"):
        pytest.skip("needs Linux and dbus-daemon")
    (folder / "bus.conf").write_text(BUS.format(folder="/tmp"))
    command = ["dbus-daemon", f"--config-file={folder / 'bus.conf'}", "--print-address", "--nofork"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address, ready, stop = daemon.stdout.readline().strip(), threading.Event(), threading.Event()
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        thread = threading.Thread(target=lambda: asyncio.run(radio.serve(address, ready, stop)))
        thread.start()
        try:
            assert ready.wait(30)
            yield radio
        finally:
            stop.set()
            thread.join()
            daemon.terminate()
