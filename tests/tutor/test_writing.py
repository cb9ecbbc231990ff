from eyesup.tutor.writing import OwnWords, Writing


def test_words_get_spaces_and_sentences_get_capitals():
    writing = Writing("", lambda _: None)
    for piece in ("hello", ",", "you", "!", "fine", "\n", "yes"):
        (writing.add_word if piece.isalpha() else writing.add)(piece)
    assert writing.text == "Hello, you! Fine\nYes "


def test_every_change_is_kept_and_can_be_undone():
    kept = []
    writing = Writing("One two ", kept.append)
    writing.replace_last_word("too")
    writing.delete_word()
    writing.change("")
    writing.undo()
    writing.undo()
    assert kept == ["One too ", "One ", "", "One ", "One too "]


def test_deleting_from_nothing_changes_nothing():
    kept = []
    writing = Writing("é", kept.append)
    for step in (writing.delete_character, writing.delete_character, writing.delete_word):
        step()
    assert kept == [""]


def test_the_saved_file_ends_with_a_line_feed(tmp_path):
    Writing("Café ", lambda _: None).save(tmp_path / "text.txt")
    assert (tmp_path / "text.txt").read_bytes() == "Café\n".encode()


def test_an_own_word_is_kept_once_in_its_latest_form():
    assert OwnWords(("zed", "Ada")).adding("Zed").words == ("Ada", "Zed")
