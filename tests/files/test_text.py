import pytest

from eyesup.errors import UserError
from eyesup.files.atomic import replacing
from eyesup.files.text import read_text

TEXT = "Zoë Müller\nRenée Françoise Lefèvre\nJosé Muñoz"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "names.txt").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(tmp_path / "names.txt", 1000) == TEXT


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("id,name\n100,Max Ward\n101,Begoña Pérez", "cp1252"),
        ("Max Ward\nÅsa Öberg\nNiccolò Rossi", "cp1252"),
        ("Łukasz Wiśniewski\nPaweł Dąbrowski", "cp1250"),
        ("Иван Петров\nМария Иванова", "cp1251"),
        ("山田 太郎\n佐藤 花子", "cp932"),
        ("é", "utf-8"),
        ("Zoë", "utf-8"),
    ],
)
def test_a_few_names_are_enough_to_tell_the_code_page(tmp_path, names, encoding):
    (tmp_path / "names.txt").write_bytes(names.encode(encoding))
    assert read_text(tmp_path / "names.txt", 1000) == names


@pytest.mark.parametrize("content", [bytes(range(256)) * 2, b"a" * 2000])
def test_a_binary_or_oversized_file_is_refused_by_name(tmp_path, content):
    (tmp_path / "odd.txt").write_bytes(content)
    with pytest.raises(UserError, match=r"odd\.txt"):
        read_text(tmp_path / "odd.txt", 1000)


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(UserError, match="kept"), replacing(tmp_path / "kept") as partial:
        partial.write_text("new")
        raise OSError(28, "No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]
