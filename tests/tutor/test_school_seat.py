"""A class computer's sending in the background."""

from contextlib import closing

import pytest

from eyesup.errors import UserError
from eyesup.exchange.folder import ClassFolder
from eyesup.exchange.link import FILE_NAME, Link, read_link, write_link
from eyesup.exchange.sync import exchange
from eyesup.records.erasure import erase
from eyesup.records.store import Store
from eyesup.tutor.school_seat import FIRST_RETRY_S, ClassSeat
from support.school import attempt, enrol


def test_sending_resumes_after_an_outage_and_an_erased_pupil_is_unseated(desk, tmp_path):
    (share := tmp_path / "share").mkdir()
    with closing(Store(tmp_path / "teacher" / "eyesup.sqlite")) as teacher:
        enrol(teacher, "Bob Noyce")
        [bob] = teacher.learners.all()
        exchange(teacher, ClassFolder(share, "teacher"))
        exchange(desk.store, ClassFolder(share, "lab"))
        desk.seat(bob)
        write_link(Link.to(str(share)))
        seat, away = ClassSeat(desk, lambda: False), share.rename(tmp_path / "away")
        desk.save_attempt(attempt())
        desk.loop.wait_until(lambda: seat.failure)
        away.rename(share)
        desk.loop.advance(FIRST_RETRY_S)
        desk.loop.wait_until(lambda: not seat.busy)
        assert not seat.failure and exchange(teacher, ClassFolder(share, "teacher")).received == 1

        erase(teacher, [bob.id])
        exchange(teacher, ClassFolder(share, "teacher"))
        seat.exchange()
        desk.loop.wait_until(lambda: desk.learner.name == "Ada")


def test_the_settings_file_beside_the_program_is_found_however_it_was_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", [str(tmp_path / "eyesup")])
    (tmp_path / FILE_NAME).write_bytes('[School]\r\n; lab 2\r\nFolder = "100% share"\r\n'.encode("utf-16"))
    assert read_link() == Link(str(tmp_path / "100% share"))
    (tmp_path / FILE_NAME).write_text("[school]\npassword = hunter2")
    with pytest.raises(UserError, match="has no setting 'password'"):
        read_link()
