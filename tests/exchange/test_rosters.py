"""Rosters, however they are saved, and what importing one again does."""

import zipfile

import pytest
import xlsxwriter

from eyesup.errors import UserError
from eyesup.exchange.importing import import_files
from eyesup.records import classes, corrections
from support.school import attempt, enrol, files_holding, names

CLEAN = "sourcedId,givenName,familyName\n101,Zoë,Müller\n102,René,Öztürk\n"
BOTH = ["René Öztürk", "Zoë Müller"]
SYSTEM = {
    "users": "sourcedId,givenName,familyName,preferredGivenName,password\n"
    "u1,Adaline,Lee,Ada,hunter2\nu2,Bo,Lee,,\nt1,Tea,Cher,,",
    "roles": "userSourcedId,role\nu1,Student\nu2,student\nt1,teacher",
    "classes": "sourcedId,title\nc1,5B",
    "enrollments": "classSourcedId,userSourcedId,role\nc1,u1,student\nc1,u2,\nc1,t1,",
}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"export/{name}.csv", text)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("101", "101.0").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("sourcedId,givenName,familyName", "STUDENT ID, First Name ,SURNAME").encode(),
        f"Students\nClass:,5B\n\n{CLEAN},,\n\nTotal: 2,,\n".encode(),
        "Name,Vorname,Geburtsdatum,ID\nMüller,Zoë,1.2.2017,101\nÖztürk,René,,102".encode(),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(store, tmp_path, content):
    (path := tmp_path / "5B.csv").write_bytes(content)
    import_files(store, [path])
    assert [(one.name, one.roster_id) for one in store.learners.all()] == list(
        zip(BOTH, ["102", "101"], strict=True)
    )
    assert names(store) == BOTH


def test_fault_25_a_byte_order_mark_changes_nothing(computer, tmp_path):
    found = []
    for encoding in ("utf-8", "utf-8-sig"):
        (path := tmp_path / "5B.csv").write_text(CLEAN, encoding=encoding)
        import_files(store := computer(encoding), [path])
        found.append(store.learners.all())
    assert found[0] == found[1] and [one.roster_id for one in found[1]] == ["102", "101"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë Müller\n\n  René Öztürk", BOTH),
        ("Class 5B\n1. Zoë Müller\n2. René Öztürk", BOTH),
        ("Pupils\nName\nZoë Müller,\nRené Öztürk,", BOTH),
        ('Lee, Ada\n"Lee, Bo"', ["Lee, Ada", "Lee, Bo"]),
        ("Name\nLee, Ada\nLee, Bo", ["Lee, Ada", "Lee, Bo"]),
        ("=1+1\n<b>", ["<b>", "=1+1"]),
        ("Ada List\nSam\nSam", ["Ada List", "Sam", "Sam"]),
    ],
)
def test_a_plain_list(store, text, expected):
    enrol(store, text)
    enrol(store, text)
    assert names(store) == expected == [learner.name for learner in store.learners.all(archived=True)]


def test_a_workbook_has_a_class_to_a_sheet_and_numbers_for_ids(store, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "all.xlsx") as book:
        for title, row in {"5B": [101, "Ada Lee"], "6A": [102, "Bo Lee"]}.items():
            sheet = book.add_worksheet(title)
            sheet.merge_range("B1:C1", "Spring term")
            sheet.write_row("B3", ["Student ID", "Name"])
            sheet.write_row("B5", row)
        book.add_worksheet("Notes").write("A1", "bring pencils")
    assert "Notes" in import_files(store, [path]).notes[0]
    assert (names(store), names(store, "6A"), store.learners.require("101").name) == (
        ["Ada Lee"],
        ["Bo Lee"],
        "Ada Lee",
    )


def test_a_merged_cell_names_the_class_of_each_row_beside_it(store, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "all.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Name", "Ada Lee", "Bo Lee"])
        sheet.write("B1", "Class")
        sheet.merge_range("B2:B3", "5B")
    import_files(store, [path])
    assert names(store) == ["Ada Lee", "Bo Lee"]


@pytest.mark.parametrize(
    ("folder", "learners", "sizes"),
    [("sds-v1", 22, [22, 22]), ("sds-v2.1", 4, [1, 3]), ("oneroster-1.1", 2, [1, 1, 1])],
)
def test_the_publishers_samples(store, data, folder, learners, sizes):
    for _ in range(2):
        import_files(store, [data / "rosters" / folder])
    assert len(store.learners.all(archived=True)) == learners
    assert sorted(len(classes.pupils(store, one.id)) for one in classes.all_classes(store)) == sizes


def test_a_zip_and_then_its_changes(store, tmp_path, home):
    import_files(store, [zipped(tmp_path / "bulk.zip", SYSTEM)])
    assert names(store) == ["Ada Lee", "Bo Lee"] and not files_holding(home, "hunter2")
    changes = {
        "manifest": "propertyName,value\nfile.users,delta\nfile.classes,absent\nfile.enrollments,delta",
        "users": "sourcedId,givenName,familyName,status\nu3,Cy,Ng,active\nu2,Bo,Lee,tobedeleted",
        "enrollments": "classSourcedId,userSourcedId,role\nc1,u3,student",
    }
    import_files(store, [zipped(tmp_path / "delta.zip", changes)])
    assert names(store) == ["Ada Lee", "Cy Ng"] and store.learners.require("u2").archived


def test_importing_again_renames_adds_and_archives(store):
    enrol(store, "id,name\n0101,Sam Lee\n102,Sam Lee\n103,Cy Ng")
    store.attempts.add(store.learners.require("103").id, attempt())
    enrol(store, "id,name\n101,Sam Lee\n102,Samuel Lee\n104,Di Fox")
    assert names(store) == ["Di Fox", "Sam Lee", "Samuel Lee"]
    leaver = store.learners.require("103")
    assert leaver.archived and store.attempts.count(leaver.id) == 1
    assert len(store.learners.all(archived=True)) == 4


def test_each_class_may_number_its_own_pupils(store):
    enrol(store, "id,name\n1,Ada Lee\n2,Bo Lee")
    enrol(store, "id,name\n1,Cy Ng", "6A")
    assert (names(store), names(store, "6A")) == (["Ada Lee", "Bo Lee"], ["Cy Ng"])
    with pytest.raises(UserError, match=r"line 3.*row numbers"):
        enrol(store, "id,name\n1,Abe New\n2,Ada Lee\n3,Bo Lee")


def test_a_roster_adopts_a_learner_who_was_here_first_and_respects_a_merge(store):
    early = store.learners.add("ada lee")
    enrol(store, roster := "id,name\n101,Ada Lee\n102,A. Lee")
    assert store.learners.require("101").id == early.id
    corrections.merge(store, store.learners.require("102"), store.learners.require("101"))
    enrol(store, roster)
    assert names(store) == ["Ada Lee"]


def test_another_list_in_a_file_of_the_same_name_archives_nobody(store, tmp_path):
    (path := tmp_path / "students.txt").write_text("Ada Lee\nBo Lee")
    import_files(store, [path])
    path.write_text("Cy Ng\nDi Fox")
    with pytest.raises(UserError, match="name the class"):
        import_files(store, [path])


def test_a_preview_lists_the_changes_and_makes_none(store, tmp_path, cli):
    enrol(store, "Ada Lee\nBo Lee")
    (path := tmp_path / "5B.txt").write_text("Ada Lee\nCy Ng")
    assert "5B\tBo Lee\tleaves\n5B\tCy Ng\tnew" in cli("import", path, "--preview").out
    assert names(store) == ["Ada Lee", "Bo Lee"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n101,Ada\n102,", "line 3: a name needs"),
        ("id,name\n101,Ada\n101,Bo", "line 3: the id 101 already belongs to Ada"),
        ("id,name\n1.2E+11,Ada", "line 2: a spreadsheet has rounded"),
        ("id,name\n101,Lee, Ada", "line 2: has more cells"),
        ('id,name\n101,"Ada\n102,Bo\n', "line 2: .*quotation mark"),
        ("Ada,hunter2\nBo,secret", "line 1: .*no header"),
        ("id,first name,last name\n101,Ada,Lee\n102,B", "line 3: .*cut off"),
        ("id,name\n", "lists no pupils"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(store, text, cause):
    with pytest.raises(UserError, match=cause):
        enrol(store, text)
    assert store.learners.all() == classes.all_classes(store) == []


def test_bad_archives_are_refused(store, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(zipped(tmp_path / "whole.zip", SYSTEM).read_bytes()[:-30])
    with xlsxwriter.Workbook(sparse := tmp_path / "sparse.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Name")
        sheet.write("XFD1048576", "Ada")
    for path, cause in {
        cut: "cut-off",
        sparse: "limit of 5,000,000 cells",
        zipped(tmp_path / "bomb.zip", {"users": "0" * 51_000_000}): "unpacks to more than the limit of 50 MB",
        zipped(tmp_path / "part.zip", {"users": SYSTEM["users"]}): "classes.csv is missing",
        zipped(tmp_path / "stray.zip", SYSTEM | {"classes": "sourcedId,title"}): "enrollments.csv, line 2",
    }.items():
        with pytest.raises(UserError, match=cause):
            import_files(store, [path])
    assert store.learners.all() == []
