import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("kind", ["letters", "pangrams", "words", "hiragana", "course"])
def test_a_seed_repeats_and_nothing_is_written(cli, home, kind):
    texts = [cli("lesson", kind, "--seed", seed, "--learner", "Ada").out for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    assert not home.exists()


def test_a_seed_gives_the_same_text_in_every_process_without_numpy():
    code = "import sys; from eyesup.cli.main import run; run(sys.argv[1:]); assert 'numpy' not in sys.modules"
    command = [sys.executable, "-c", code, "lesson", "--layout", "fr", "--seed", "3"]
    assert len({subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"}) == 1


def test_own_text_is_cleaned_and_what_is_lacking_goes_to_standard_error(cli, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("“Voilà” – done…", encoding="utf-8")
    outcome = cli("lesson", "--text", path)
    assert outcome.out == '"Voilà" - done...\n'
    assert "cannot type à" in outcome.err
    assert cli("lesson", "--text", path, "--layout", "fr").err == ""


@pytest.mark.parametrize(
    "words", [["sums"], ["--layout", "qwerty"], ["--text", "none.txt"], ["words", "--text", "a"]]
)
def test_bad_input_exits_with_2(cli, words):
    outcome = cli("lesson", *words)
    assert (outcome.code, outcome.out) == (2, "")
