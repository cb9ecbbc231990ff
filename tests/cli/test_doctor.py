import socket

import pytest


@pytest.fixture
def nothing_answers(monkeypatch, tmp_path):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        monkeypatch.setattr("eyesup.devices.leap.websocket.PORT", taken.getsockname()[1])
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
        monkeypatch.setenv("EYESUP_MODELS", str(tmp_path / "no-models"))
        yield f"tcp:127.0.0.1:{taken.getsockname()[1]}"


def test_each_gap_comes_with_its_remedy_and_nothing_is_written(cli, qapp, nothing_answers, home):
    outcome = cli("doctor")
    assert outcome.code == 0
    assert "ok   Records: none yet" in outcome.out
    assert "gap  Leap Motion" in outcome.out
    assert "no-models\n     Run `eyesup models`" in outcome.out
    assert not home.exists()


def test_a_damaged_store_is_a_gap(cli, qapp, nothing_answers, home):
    home.mkdir()
    (home / "eyesup.sqlite").write_text("not a database" * 99)
    assert "gap  Records" in cli("doctor").out


def test_it_listens_to_one_sensor(cli, nothing_answers, tmp_path):
    (tmp_path / "nod.csv").write_text("time,pitch\n0,1\n0.02,\n0.04,3\n0.06,4\n")
    assert "at 50 Hz, a signal in 75%" in cli("doctor", "--sensor", tmp_path / "nod.csv").out
    assert "Turn on TCP" in cli("doctor", "--sensor", nothing_answers).out
