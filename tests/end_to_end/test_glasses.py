"""The main job: glasses over Bluetooth, a calibration, penalties, and the result after a restart."""

from eyesup.devices.device import State
from eyesup.practice.exercise import Exercise
from eyesup.practice.measures import measure
from eyesup.ui.app import close_window, make_window
from support.bluez import Radio, on_the_air
from support.calibrating import calibrate, wait, wait_until
from support.es_r import EsR

GAP_S = 0.15


def test_looks_cost_points_and_vanishing_glasses_cost_nothing(qtbot, tmp_path, monkeypatch):
    glasses = EsR()

    def look(down):
        glasses.looking = down

    def type_(text):
        for key in text:
            qtbot.keyClick(screen.exercise.text, key)
            wait(GAP_S)

    def begin(text):
        window.practise(Exercise(text, "words", "Words"))
        wait(2)

    def result():
        wait_until(lambda: window.typing.result)
        return screen.result.score.value.text(), screen.result.eyes_up.detail.text()

    with on_the_air(Radio(glasses), tmp_path, monkeypatch) as radio:
        window = make_window("Ada")
        try:
            window.desk.use_sensor("meme")
            assert calibrate(window, look).passed
            look(False)
            screen = window.show_screen("practice")

            begin("eyes stay up")
            type_("eyes stay up")
            assert result() == ("12", "0 looks, 100% of keys measured")

            begin("one look and then another look here")
            for text, down in (("one ", False), ("look", True), (" and then ", False), ("another", True)):
                look(down)
                wait(0.8)
                type_(text)
                assert screen.exercise.status.cueing == down
            wait_until(lambda: screen.exercise.looks.text() == "Looks: 2 (−10 points)")
            look(False)
            wait(0.8)
            type_(" look here")
            assert result()[0] == "25"
            assert window.sounds.last == "look"

            begin("gone in the middle")
            type_("gone in the mi")
            radio.vanish(glasses)
            look(True)
            wait_until(lambda: window.desk.sensing.statuses["meme"].state is State.DISCONNECTED)
            wait(GAP_S)  # a key at the very moment of loss still has its samples
            type_("ddle")
            assert result()[0] == "18"
        finally:
            close_window(window)

        look(False)
        radio.out_of_reach.clear()
        window = make_window()
        try:
            attempts = list(window.desk.store.attempts.logs(window.desk.learner.id))
            found = [measure(attempt) for attempt in attempts]
            assert [(one.looks, one.score, one.inf) for one in found] == [(0, 12, 0), (2, 25, 0), (0, 18, 0)]
            assert [event.looked for event in attempts[2].events[-4:]] == [None] * 4
            assert window.glances.judging
            wait_until(lambda: window.desk.sensing.statuses["meme"].state is State.CONNECTED)
        finally:
            close_window(window)
