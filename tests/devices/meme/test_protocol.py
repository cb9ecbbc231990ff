import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.devices.meme import protocol
from eyesup.devices.meme.protocol import Mode, Opcode, command, packets, sample
from eyesup.devices.meme.samples import PacketClock, Setup, to_block
from support import es_r

VECTORS = {
    name: (bytes.fromhex(plain).ljust(20, b"\0"), bytes.fromhex(wire))
    for name, plain, wire in map(
        str.split,
        """read-info 14a1 14a139cd6faea20c20e56f527ba567761d26d9c2
        read-mode 14a3 14a339cd6faea20c20e56f527ba567761d26d9c2
        read-ranges 14a9 14a939cd6faea20c20e56f527ba567761d26d9c2
        full-50 14a400000202 14a439cd71aca20c20e56f527ba567761d26d9c2
        full-100 14a400000201 14a439cd71ada20c20e56f527ba567761d26d9c2
        narrow 14aa 14aa39cd6faea20c20e56f527ba567761d26d9c2
        wide 14aa0102 14aa38cf6faea20c20e56f527ba567761d26d9c2
        start 14a001 14a038cd6faea20c20e56f527ba567761d26d9c2
        stop 14a0 14a039cd6faea20c20e56f527ba567761d26d9c2
        accepted 148f 148f39cd6faea20c20e56f527ba567761d26d9c2
        refused 148fff 148fc6cd6faea20c20e56f527ba567761d26d9c2
        firmware 14810000030201 148139cd70aca30c20e56f527ba567761d26d9c2
        is-full-100 148300000201 148339cd71ada20c20e56f527ba567761d26d9c2
        is-wide 14890102 148938cf6faea20c20e56f527ba567761d26d9c2
        F1 149901507cfc280a54c08300fafe0000ce00ff00 1499389d135aba125425ec52956f6776cf2646c2
        F2 1499ff3f0000002093c8a4f0ff7f0080280097ff 1499c6f46faea22c8f1dcbc298f067f635266e5f
        F3 14990000ffff010000c0000000000000fdff0000 149939cd9457a30c20256f527ba5677600f7d9c2
        S1 14980041640038ff80c1c4ff43ff1500a6000000 1498398e0baeaafda026abbf3c705a76b726d9c2
        Q1 149abc2ad1f56c37000000e000000000ffffffff 149a85e7be61f63520e56fb27ba56776fef7465f""".splitlines(),
    )
}


@pytest.mark.parametrize("name", VECTORS)
def test_the_client_and_the_fake_each_match_the_vector(name):
    plain, wire = VECTORS[name]
    assert command(Opcode(plain[1]), *plain[2:]) == wire == es_r.scramble(plain)
    assert list(packets(wire)) == [plain] == [es_r.unscramble(wire)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("F1", (1, 5, (-900, 2600, -16300, 131, -262, 0, 206, 255))),
        ("F2", (4095, 3, (0, 8192, -14189, -3932, 32767, -32768, 40, -105))),
        ("F3", (0, 0, (-1, 1, -16384, 0, 0, 0, -3, 0))),
        ("S1", (256, 4, (100, -200, -16000, -60, -189, 21, 166))),
        ("Q1", (2748, 2, (929887697, -536870912, 0, -1))),
    ],
)
def test_sample_fields(name, expected):
    assert sample(VECTORS[name][0]) == expected


def test_replies():
    assert protocol.firmware(VECTORS["firmware"][0]) == "1.2.3"
    assert [protocol.is_accepted(VECTORS[name][0]) for name in ("accepted", "refused")] == [True, False]


def block_of(*names, setup=None):
    counts = np.array([sample(VECTORS[name][0]).counts for name in names], dtype=float)
    return to_block(np.arange(len(names)) / 50, counts, setup or Setup())


def test_units_and_the_vertical_channel_which_rounds_toward_zero():
    values = block_of("F1", "F2", "F3").values
    assert values[:, -2:].tolist() == [[-49, -230], [145, 32], [-3, 1]]
    assert np.degrees(np.arctan2(values[1, 1], -values[1, 2])) == pytest.approx(30, abs=0.01)
    assert values[1, 3] == pytest.approx(-30, abs=0.01)


def test_standard_mode_gives_two_eye_samples_half_a_period_apart():
    block = block_of("S1", setup=Setup(Mode.STANDARD))
    assert block.values[:, -2:].tolist() == [[129, 124], [-145, -93]]
    assert block.times.tolist() == [0, 0.01]


def test_bunched_packets_get_evenly_spaced_times_on_the_key_clock():
    clock = PacketClock(50)
    times = [
        clock.times(np.arange(start, start + 5.0), 100.003 + (start + 4) / 50) for start in range(0, 50, 5)
    ]
    assert np.concatenate(times) == pytest.approx(100.003 + np.arange(50) / 50)


@pytest.mark.fuzz
@given(st.lists(st.binary(max_size=45) | st.binary(min_size=18, max_size=18).map(b"\x14\x99".__add__)))
def test_any_notification_gives_whole_packets_or_nothing(pieces):
    for found in packets(b"".join(pieces)):
        assert len(found) == 20
        assert found[1] not in protocol.SAMPLE_FIELDS or 0 <= sample(found).counter < 4096
