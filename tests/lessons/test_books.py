import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.keyboard.layout import load_layout
from eyesup.language.cleaning import unaccented
from eyesup.lessons import books

US = load_layout("us")
FRENCH = "Le garçon a déjà mangé une crêpe près de la fenêtre.\n\n"
FRENCH += "L'été, nous allons à la mer où il fait très chaud.\n"
CODE = "def f(x):\n\tif x:\n\t\treturn 1\n\n\treturn 2  \n"


def passages(book, layout=US):
    mark, found = books.bookmark(book), []
    while mark.share_done < 1:
        exercise, mark = books.exercise(book, mark, layout)
        found.append(exercise.text)
    return found


@pytest.mark.parametrize("layout", ["us", "de", "fr"])
def test_fault_16_typography_is_made_plain(layout):
    book = books.book_of("“It’s «ok»” – yes…")
    assert passages(book, load_layout(layout)) == ['"It\'s "ok"" - yes...']
    assert books.warnings(book, load_layout(layout)) == []


def test_fault_16_accents_are_kept_and_what_cannot_be_typed_is_named():
    book = books.book_of("café\u00a0Straße 😀 ﬁne ½ so\u00adft\u200b")
    assert passages(book) == ["café Strasse fine 1/2 soft"]
    kept, lost = books.warnings(book, US)
    assert "é" in kept and "ß" in lost and "😀" in lost


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "nfd"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_is_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    text, path = FRENCH.replace("\n", line_end), tmp_path / "a.txt"
    path.write_bytes(
        unicodedata.normalize("NFD", text).encode() if encoding == "nfd" else text.encode(encoding)
    )
    assert books.read_book(path).id == books.book_of(FRENCH).id


def test_wrapped_lines_are_joined_and_paragraphs_kept():
    assert passages(books.book_of("  One two\nthree.\n \n\n\nFour.")) == ["One two three.\nFour."]


def test_a_terminals_colours_are_dropped():
    assert passages(books.book_of("\x1b[1;32mall\x1b[0m well")) == ["all well"]


def test_code_keeps_its_lines():
    assert passages(books.book_of(CODE)) == ["def f(x):\n    if x:\n        return 1\n\n    return 2"]


def test_a_long_text_comes_whole_in_passages_that_end_with_a_sentence():
    text = " ".join(f"This is sentence number {number}." for number in range(200))
    found = passages(books.book_of(text))
    assert " ".join(found) == text
    assert all(passage.endswith(".") and len(passage) < 600 for passage in found)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\t\n", "empty"),
        (bytes(range(256)) * 9, "not a text file"),
        (None, "limit of 25 MB"),
        (rb"{\rtf1\ansi Hello}", "plain text"),
    ],
    ids=["empty", "blank", "binary", "oversized", "rtf"],
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, cause):
    path = tmp_path / "bad.txt"
    with path.open("wb") as file:
        file.truncate(books.TEXT_LIMIT + 1) if content is None else file.write(content)
    with pytest.raises(UserError, match=f"bad.txt.*{cause}"):
        books.read_book(path)


def test_a_text_in_another_script_asks_for_another_layout():
    book = books.book_of("Привет, мир!")
    with pytest.raises(UserError, match="choose another layout"):
        books.warnings(book, US)
    assert passages(book, load_layout("ru")) == ["Привет, мир!"]


@pytest.mark.fuzz
@given(st.text(st.characters(), max_size=900) | st.text(" \n\t.a{}é😀", max_size=2000))
def test_any_text_gives_typable_passages_or_a_clear_error(text):
    try:
        book = books.book_of(text)
        books.warnings(book, US)
        exercise, _ = books.exercise(book, books.bookmark(book), US)
    except UserError:
        return
    assert exercise.text == exercise.text.strip() != ""
    assert US.can_type(unaccented(exercise.text))
