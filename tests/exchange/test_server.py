"""What the server itself allows, and that nothing is lost or doubled when it dies."""

import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from eyesup.errors import UserError
from eyesup.exchange import sync
from eyesup.exchange.link import Link
from eyesup.exchange.work import WORK_LIMIT, Label, Work
from eyesup.records import classes
from eyesup.records.learners import new_id
from eyesup.records.store import Store
from eyesup.tutor import school_jobs
from support.school import ADMIN_PASSWORD, attempt, enrol, files_holding

psycopg = pytest.importorskip("psycopg")
pytest.importorskip("keyring")
Server = pytest.importorskip("eyesup.exchange.server").Server

KEY = "a" * 32


def exchange(store, school, role):
    with closing(school.carrier(role)) as carrier:
        return sync.exchange(store, carrier)


@pytest.fixture
def ada(school, store):
    [pupil] = classes.pupils(store, enrol(store, "Ada Lovelace").id)
    exchange(store, school, "instructor")
    return pupil


def test_a_computer_can_read_no_result_and_change_nothing(school, ada):
    with closing(school.carrier("lab1")) as carrier:
        carrier.send([Work(Label(ada.id, KEY), b"first")])
        carrier.send([Work(Label(ada.id, KEY), b"second")])
    for query in (
        *(f"SELECT * FROM eyesup.{table}" for table in ("work", "bulletins", "places", "accounts")),
        "UPDATE eyesup.work SET body = ''",
        "UPDATE eyesup.accounts SET instructor = true",
        "DELETE FROM eyesup.work",
        "TRUNCATE eyesup.work",
        "INSERT INTO eyesup.erased VALUES ('x')",
        "CREATE TABLE eyesup.mine ()",
        f"SELECT eyesup.read_work('{{{KEY}}}')",
        f"SELECT eyesup.list_work('{{{ada.id}}}')",
        "SELECT eyesup.publish('{}')",
    ):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            school.query(query, role="lab1")
    assert school.query("SELECT sender, body FROM eyesup.work") == [("eyesup_lab1", "first")]


def test_the_server_checks_class_and_size(school, ada):
    school.prepare("library", classes=["6A"])
    with closing(school.carrier("lab1")) as lab, closing(school.carrier("library")) as library:
        assert [sheet.pupils[0].name for sheet in lab.bulletins()[0].classes] == ["Ada Lovelace"]
        assert library.bulletins()[0].classes == []
        for carrier, learner_id, body, cause in (
            (library, ada.id, b"{}", "no class of this computer"),
            (lab, new_id(), b"{}", "no class of this computer"),
            (lab, ada.id, b"x" * (WORK_LIMIT + 1), "over the limit"),
        ):
            with pytest.raises(UserError, match=cause):
                carrier.send([Work(Label(learner_id, KEY), body)])


def test_revoking_shuts_out_one_computer_at_once(school, ada, cli):
    with closing(school.carrier("lab1")) as revoked, closing(school.carrier("lab2")) as other:
        assert cli("server", "revoke", school.admin.server, "LAB1").code == 0
        with pytest.raises(UserError, match="permission denied"):
            revoked.bulletins()
        assert other.bulletins()
    with pytest.raises(UserError, match="eyesup_lab1"):
        school.carrier("lab1")


def test_commands_prepare_a_computer_and_connect_it(school, ada, cli, tmp_path, monkeypatch):
    [[role, password]] = map(
        str.split,
        cli("server", "prepare", school.admin.server, "--computer", "Lab-9", "lab1").out.splitlines(),
    )
    for name, value in {"HOME": tmp_path / "nine", "COMPUTER": "lab-9", "SERVER_PASSWORD": password}.items():
        monkeypatch.setenv(f"EYESUP_{name}", str(value))
    monkeypatch.setattr("keyring.set_password", None)  # a password from the environment is never kept
    assert (role, cli("connect", school.address).code, cli("sync").code) == ("eyesup_lab_9", 0, 0)
    assert [line["name"] for line in cli("learner", "list").lines] == ["Ada Lovelace"]
    assert password not in (tmp_path / "nine" / "eyesup-school.ini").read_text()


def test_a_remote_server_must_prove_itself_and_a_password_stays_out_of_the_address():
    from eyesup.exchange.connection import parameters

    for remote in ("db.school.example", "localhost,db.school.example", "localhost?hostaddr=192.0.2.7"):
        assert parameters(Link(server=f"postgresql://{remote}"))["sslmode"] == "verify-full"
    assert "sslmode" not in parameters(Link(server="postgresql://127.0.0.1/eyesup"))
    with pytest.raises(UserError) as refusal:
        parameters(Link(server="postgresql://lab:hunter2@localhost/eyesup"))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.skipif(not shutil.which("openssl"), reason="there is no openssl to make a certificate")
def test_a_certificate_is_verified(school, postgres, tmp_path):
    for stem in (postgres.folder / "data" / "server", tmp_path / "other"):
        options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
        files = ["-keyout", f"{stem}.key", "-out", f"{stem}.crt"]
        subprocess.run(["openssl", *options.split(), *files], check=True, capture_output=True)
        shutil.chown(f"{stem}.key", postgres.folder.owner())
    link, password = school.link("lab1")
    right = link._replace(certificate=str(postgres.folder / "data" / "server.crt"))
    with pytest.raises(UserError, match="does not support SSL"):
        Server(right, password)
    with psycopg.connect(school.admin.server, password=ADMIN_PASSWORD, autocommit=True) as db:
        db.execute("ALTER SYSTEM SET ssl = on")
    postgres.kill()
    postgres.start()
    with closing(Server(right, password)) as server:
        assert server.bulletins() == []
    with pytest.raises(UserError, match="certificate verify failed"):
        Server(link._replace(certificate=str(tmp_path / "other.crt")), password)


def test_a_password_goes_to_the_keyring_only_once_it_has_worked(school, store, home, monkeypatch):
    kept, (link, password) = {}, school.link("lab1")
    monkeypatch.delenv("EYESUP_SERVER_PASSWORD")
    monkeypatch.setattr("keyring.set_password", lambda *entry: kept.update({entry[:2]: entry[2]}))
    monkeypatch.setattr("keyring.get_password", lambda *entry: kept.get(entry))
    with pytest.raises(UserError, match="password authentication failed"):
        school_jobs.connect(store, link, "a guess")
    assert not kept
    school_jobs.connect(store, link, password)
    assert school_jobs.synchronise(store).problems == [] and not files_holding(home, password)


def test_thirty_computers_lose_and_double_nothing_while_the_server_is_killed(
    school, postgres, store, tmp_path, monkeypatch
):
    monkeypatch.setattr(sync, "BATCH", 4)
    roles, each = [f"seat{number}" for number in range(30)], 24
    school.prepare(*roles)
    pupils = classes.pupils(store, enrol(store, "\n".join(f"Pupil {n}" for n in range(30))).id)
    exchange(store, school, "instructor")
    ready, outages = threading.Barrier(31, timeout=300), []

    def practise(role, pupil):
        with closing(Store(tmp_path / role / "eyesup.sqlite")) as own:
            exchange(own, school, role)
            with own.transaction():
                for typed in (made := [attempt() for _ in range(each)]):
                    own.attempts.add(pupil.id, typed)
            ready.wait()
            while len(outages) < 20_000:
                try:
                    exchange(own, school, role)
                    return {typed.id for typed in made}
                except UserError as error:
                    outages.append(error)
                    time.sleep(0.1)
            raise outages[-1]

    with ThreadPoolExecutor(30) as pool:
        typed = pool.map(practise, roles, pupils)
        with psycopg.connect(school.admin.server, password=ADMIN_PASSWORD, autocommit=True) as db:
            ready.wait()
            while not db.execute("SELECT FROM eyesup.work LIMIT 1").fetchall():
                continue
            postgres.kill()
        postgres.start()
        typed = list(typed)
    assert outages
    assert school.query("SELECT count(*), count(DISTINCT body) FROM eyesup.work") == [(30 * each, 30 * each)]
    assert exchange(store, school, "instructor").received == 30 * each
    assert [{one.id for one in store.attempts.logs(pupil.id)} for pupil in pupils] == typed
