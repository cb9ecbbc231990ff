import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.keyboard.layout import load_layout
from eyesup.language.blocked import blocked_in
from eyesup.lessons import books
from eyesup.lessons.books import Section
from eyesup.lessons.course_files import is_course, parse_course, read_course

SCRIPT = """# A comment
M: "Menu"
 :ONE "First steps"
*:ONE
T:Never typed.
I:Try this
E: 5%
D:für\tdie
 :  Größe
S:over
E:1.5%*
B:  Later
d:free
D:strict
G:ONE
"""
KTOUCH = """<?xml version="1.0" encoding="UTF-8"?>
<course><title>Übung</title><keyboardLayout>de</keyboardLayout><lessons>
  <lesson><title>ö und ä</title><newCharacters>öä</newCharacters><text>öl säge
      für damn größe</text></lesson>
  <lesson><title>Empty</title><text/></lesson>
</lessons></course>"""


def test_a_script_gives_its_exercises_with_titles_notes_and_gates():
    assert parse_course(SCRIPT, Path("a.typ")).sections == (
        Section("für die\nGröße", "First steps", "Try this", 0.05),
        Section("over", "First steps", "", 0.03),
        Section("free", "Later", "", None),
        Section("strict", "Later", "", 0.015),
    )


def test_a_ktouch_course_is_trimmed_and_its_blocked_words_are_flagged_and_left_out():
    course, layout = parse_course(KTOUCH, Path("a.xml")), load_layout("de")
    assert (course.title, course.layout, len(course.sections)) == ("Übung", "de", 1)
    assert books.warnings(course, layout) == ["Blocked words, which are left out: damn."]
    assert books.exercise(course, books.bookmark(course), layout)[0].text == "öl säge\nfür größe"


@pytest.mark.parametrize("text", [SCRIPT, KTOUCH], ids=["gtypist", "ktouch"])
@pytest.mark.parametrize(
    ("encoding", "form"), [("utf-8-sig", "NFC"), ("utf-16", "NFC"), ("cp1252", "NFC"), ("utf-8", "NFD")]
)
def test_a_course_is_the_same_however_it_was_saved(tmp_path, text, encoding, form):
    path = tmp_path / "a"
    path.write_bytes(unicodedata.normalize(form, text).replace("\n", "\r\n").encode(encoding))
    assert read_course(path) == parse_course(text, path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither"),
        ("T:only a page", "no lesson"),
        ("D:a\nZ:b", "line 2"),
        ("E:lots\nD:a", "line 1: an error limit"),
        (KTOUCH[:-5], "line 6"),
        ("<keyboardLayout/>", "not a KTouch course"),
        ('<!DOCTYPE c [<!ENTITY a "b">]><course/>', "entities"),
    ],
)
def test_a_bad_course_names_the_cause(text, cause):
    with pytest.raises(UserError, match=f"bad.*{cause}"):
        parse_course(text, Path("bad"))


@pytest.mark.parametrize(
    ("name", "lessons"),
    [
        *{
            "ktouch/us.xml": 15,
            "ktouch/us.colemak.xml": 12,
            "ktouch/de1.xml": 50,
            "ktouch/fr.xml": 28,
        }.items(),
        *{"ktouch/ru1.xml": 16, "gtypist/q.typ": 49, "gtypist/n.typ": 41, "gtypist/demo.typ": 8}.items(),
        ("gtypist/ktde.typ", 73),
    ],
)
def test_real_courses_can_be_followed_to_the_end_with_no_blocked_word(data, name, lessons):
    path = data / "courses" / name
    course = read_course(path)
    layout, mark = load_layout(course.layout or "de"), books.bookmark(course)
    assert is_course(path.read_text(encoding="utf-8"))
    assert len(course.sections) == lessons
    if name.startswith("ktouch/us"):
        assert "Blocked words" in books.warnings(course, layout)[-1]
    while mark.share_done < 1:
        exercise, mark = books.exercise(course, mark, layout)
        assert blocked_in(exercise.text, (), layout.language) == []


@pytest.mark.fuzz
@given(st.sampled_from([SCRIPT, KTOUCH]), st.integers(0, 300), st.integers(0, 30), st.text(max_size=8))
def test_a_damaged_course_is_read_or_refused(text, at, cut, inserted):
    try:
        course = parse_course(text[:at] + inserted + text[at + cut :], Path("a"))
    except UserError:
        return
    assert all(section.text for section in course.sections)
