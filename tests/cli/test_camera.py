import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.faces import needs_models, still

Image = pytest.importorskip("PIL.Image")
pytestmark = needs_models


def test_pose_of_images_with_and_without_a_face(cli, data, tmp_path):
    Image.new("L", (64, 48)).save(tmp_path / "dark.png")
    turned = Image.open(still(data, tilt=-30)).rotate(90, expand=True)
    turned.getexif()[0x0112] = 6  # as a phone stores a photograph taken upright
    turned.save(tmp_path / "phone.jpg", exif=turned.getexif(), quality=95)
    down, phone, dark = cli(
        "detect", "pose", still(data, tilt=-30), tmp_path / "phone.jpg", tmp_path / "dark.png"
    ).lines
    assert (down["face"], down["pitch"]) == (True, pytest.approx(-13.6, abs=0.5))
    assert phone["pitch"] == pytest.approx(down["pitch"], abs=1.5)
    assert (dark["file"], dark["face"], dark["pitch"]) == (str(tmp_path / "dark.png"), False, None)


def test_pose_of_every_frame_of_a_video(cli, data, qapp):
    turn = cli("detect", "pose", data / "clips/head-turn.mp4").lines
    yaws = "-41 -46 -44 -46 -43 -39 -38 -26 -12 3 16 25 31 31 31 29 25 17 8 -3 -12 -20 -24"
    assert [line["yaw"] for line in turn] == pytest.approx(list(map(int, yaws.split())), abs=3)
    assert [line["time"] for line in turn] == pytest.approx([n / 12.5 for n in range(23)])
    nod = cli("detect", "pose", data / "clips/face-and-hands.mkv").lines
    pitches = [-4, -5, -4, -5, -2, 5, 10, 16, 18, 20, 19, 15, 12, 6, -1, -3, -2]
    assert [line["pitch"] for line in nod[::4]] == pytest.approx(pitches, abs=3)
    assert len(nod) == 66


@pytest.mark.parametrize("name", ["notes.jpg", "notes.mp4"])
def test_a_file_of_another_kind_is_named(cli, qapp, tmp_path, name):
    (tmp_path / name).write_text("not a picture")
    outcome = cli("detect", "pose", tmp_path / name)
    assert (outcome.code, outcome.out) == (2, "")
    assert f"{name}: is not a" in outcome.err


def test_missing_models_name_the_command_that_fetches_them(cli, data, monkeypatch):
    monkeypatch.delenv("EYESUP_MODELS")
    assert "eyesup models" in cli("detect", "pose", still(data)).err


@pytest.mark.fuzz
@given(at=st.integers(0, 700), junk=st.binary(max_size=4), cut=st.booleans())
def test_a_damaged_image_gives_a_line_or_a_clear_error(cli, data, tmp_path, at, junk, cut):
    whole = still(data).read_bytes()
    (tmp_path / "face.jpg").write_bytes(whole[:at] + junk + (b"" if cut else whole[at + len(junk) :]))
    outcome = cli("detect", "pose", tmp_path / "face.jpg")
    assert len(outcome.lines) == 1 or (outcome.code == 2 and "face.jpg" in outcome.err)
