import csv
import io
import zipfile

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from eyesup.practice.log import Attempt, Event
from eyesup.records.assignments import Assignment, put_assignment
from eyesup.records.classes import enrol, find_or_add_class
from eyesup.records.learners import new_id
from eyesup.records.passphrase import set_passphrase
from support.pupils import practise, small_class

FORMS = ("json", "csv", "xlsx", "html", "pdf")
ODD_NAMES = ("=1+1", "<b>Zoë</b>", "@sum", "{{ 7*7 }}")


@pytest.fixture
def written(cli, qapp, tmp_path):
    def write(form, *words):
        outcome = cli("report", *words, "--output", tmp_path / f"report.{form}")
        assert outcome.code == 0, outcome.err
        return tmp_path / f"report.{form}"

    return write


@pytest.fixture
def odd_class(store):
    school_class = find_or_add_class(store, "<i>5B")
    for name in ODD_NAMES:
        enrol(store, school_class.id, practise(store, name, 3, target="a=b <c> +d", misses="=<").id)
    put_assignment(store, Assignment(new_id(), school_class.id, "=A1", text="a"))
    return "--class", "<i>5B"


def pages(path):
    found = PdfReader(path).pages
    return [" ".join(page.extract_text().split()) for page in found], tuple(found[0].mediabox[2:])


def test_json_for_a_learner(store, cli):
    practise(store, "Ada", misses="q", looks="")
    found = cli("report", "--learner", "ada").json
    keys = {one["key"]: one for one in found["keys"]}
    assert (found["attempts"], len(found["difficult_keys"]), found["difficult_keys"][0]) == (12, 10, "q")
    assert found["wpm"] == pytest.approx(38.2, abs=0.1)
    assert [keys["q"][name] for name in ("samples", "errors", "looks", "verdict")] == [
        12,
        12,
        0,
        "error-prone",
    ]


def test_json_for_a_class_over_some_dates(store, cli):
    small_class(store)
    found = cli("report", "--class", "5b", "--since", "2026-03-12").json["learners"]
    assert {one["name"]: one["attempts"] for one in found} == {
        "Al": 2,
        "Bo": 2,
        "Cy": 2,
        "Di": 2,
        "Ed": 0,
        "Flo": 2,
    }


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_class_pdf_has_a_summary_and_then_one_page_a_learner(store, written, paper, size):
    small_class(store)
    for day, fullest in enumerate(
        ({"kind": "text"}, {"kind": "letters"}, {"input": "air"}, {"input": "head"})
    ):
        practise(store, "Cy", 3, first_day=20 + 3 * day, misses="bc", slow="k", looks="", **fullest)
    found, actual = pages(written("pdf", "--class", "5B", "--paper", paper))
    assert actual == size
    assert [page.split()[0] for page in found] == ["5B", "5B", "Al", "Bo", "Cy", "Di", "Ed", "Flo"]
    assert "head-down looks only" in found[0]
    assert "head-down looks only" in found[4]


@pytest.mark.parametrize("form", ["json", "csv", "html"])
@pytest.mark.parametrize("subject", [("--learner", "Cy"), ("--class", "5B")])
def test_a_sensor_that_misses_eye_movements_is_named(store, cli, form, subject):
    small_class(store)
    assert "head-down looks only" in cli("report", *subject, "--format", form).out


def test_names_stay_text_on_pages(odd_class, written):
    html = written("html", *odd_class).read_text(encoding="utf-8")
    assert "&lt;b&gt;Zoë" in html
    assert not any(tag in html for tag in ("<b>Zoë", "<i>", "<c>", "<script", "src=", "href=", "url("))
    printed = pages(written("pdf", *odd_class))[0][0]
    assert all(name in printed for name in (*ODD_NAMES, "<i>5B"))


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
@pytest.mark.parametrize("more", [(), ("--gradebook",)])
def test_names_stay_text_in_spreadsheets(odd_class, written, more):
    rows = list(csv.reader(io.StringIO(written("csv", *odd_class, *more).read_text(encoding="utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@", "+"))]
    assert "'=1+1" in [row[0] for row in rows]
    path = written("xlsx", *odd_class, *more)
    with CalamineWorkbook.from_path(path) as book:
        assert {row[0] for row in book.get_sheet_by_index(0).to_python()[1:]} == set(ODD_NAMES)
    with zipfile.ZipFile(path) as parts:
        assert not any(b"<f>" in parts.read(name) for name in parts.namelist())


@pytest.mark.parametrize("form", FORMS)
def test_empty_and_degenerate_records_still_give_a_report(store, written, form):
    find_or_add_class(store, "Nobody")
    school_class, learner = find_or_add_class(store, "Odd"), store.learners.add("Ada")
    for one in (learner, store.learners.add("Bo")):
        enrol(store, school_class.id, one.id)
    for odd in (
        Attempt("", ()),
        Attempt("a", (Event(0, "a"),), layout="xx"),
        Attempt("\0😀", (Event(0, "\1\t"),)),
    ):
        store.attempts.add(learner.id, odd)
    for subject in (("--class", "Nobody"), ("--class", "Odd"), ("--learner", "Ada"), ("--learner", "Bo")):
        assert written(form, *subject).stat().st_size > 50


def test_the_passphrase_guards_reports(store, cli, monkeypatch):
    small_class(store)
    set_passphrase(store, "three good words")
    for subject in (("--learner", "Bo"), ("--class", "5B")):
        refused = cli("report", *subject)
        assert (refused.code, refused.out) == (2, "")
    monkeypatch.setenv("EYESUP_PASSPHRASE", "three good words")
    assert cli("report", "--learner", "Bo").code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--learner", "Zed"), "no learner"),
        (("--class", "9Z"), "no class"),
        (("--learner", "Ada", "--since", "2026-02-02", "--until", "2026-02-01"), "later than"),
        (("--learner", "Ada", "--since", "yesterday"), "invalid day"),
        (("--learner", "Ada", "--gradebook"), "for a class"),
        (("--learner", "Ada", "--source", "keybr"), "no history"),
        (("--learner", "Ada", "--output", "no/such/folder/report.csv"), "cannot be written"),
    ],
)
def test_a_bad_request_names_its_cause(store, cli, words, cause):
    store.learners.add("Ada")
    outcome = cli("report", *words)
    assert outcome.code == 2
    assert cause in outcome.err
