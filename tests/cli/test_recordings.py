import pytest

from support.logger import header, rows


def test_inspect_describes_a_logger_file(cli, tmp_path):
    (tmp_path / "log.csv").write_text(header(rate="50Hz") + rows([*range(1, 100), 150]))
    found = cli("inspect", tmp_path / "log.csv").json
    assert (found["samples"], found["rate_hz"], len(found["channels"])) == (100, 50, 10)


def test_inspect_reads_real_motion_and_real_hands(cli, data):
    motion = cli("inspect", data / "classyglass/p01_typing.csv").json
    assert (motion["samples"], motion["rate_hz"]) == (3000, 50)
    hands = cli("inspect", data / "leap/drumming/finger-tap-110fps.jsonl.gz").json
    assert hands["rate_hz"] == pytest.approx(110, abs=3)


def test_the_consumer_glasses_file_is_named_for_what_it_is(cli, data):
    outcome = cli("inspect", data / "meme/logger_currentdata_sample.csv")
    assert (outcome.code, outcome.out) == (2, "")
    assert "only the ES_R" in outcome.err
