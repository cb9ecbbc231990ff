"""The commands that set up a school's server, and connect a computer to it or to a class folder."""

import os
import sys
from pathlib import Path

from eyesup.cli.arguments import Parser, say
from eyesup.exchange.link import Link
from eyesup.records.passphrase import demand_passphrase
from eyesup.records.store import open_store
from eyesup.tutor import school_jobs

ADMIN_HELP = "postgresql://ADMIN@HOST/eyesup, with the password in EYESUP_SERVER_PASSWORD"
CERTIFICATE_HELP = "of the school's own authority, if that signed the server's certificate"


def prepare(parser: Parser) -> None:
    parser.add_argument("address", metavar="ADDRESS", help=ADMIN_HELP)
    parser.add_argument(
        "--computer", nargs="+", action="extend", default=[], metavar="NAME", help="host names"
    )
    parser.add_argument("--instructor", nargs="+", action="extend", default=[], metavar="NAME")
    parser.add_argument(
        "--class",
        dest="classes",
        action="append",
        default=[],
        metavar="NAME",
        help="limit these computers to it",
    )
    parser.add_argument("--certificate", default="", metavar="FILE", help=CERTIFICATE_HELP)
    given = parser.read()
    from eyesup.exchange import server_admin

    admin = Link(server=given.address, certificate=given.certificate)
    passwords = server_admin.prepare(admin, given.instructor, given.computer, given.classes)
    for role, password in passwords.items():
        print(f"{role}\t{password}")
    say("The database is ready." + (" These passwords are shown only once." if passwords else ""))


def revoke(parser: Parser) -> None:
    parser.add_argument("address", metavar="ADDRESS", help=ADMIN_HELP)
    parser.add_argument("name", metavar="NAME", help="a computer or an instructor")
    parser.add_argument("--certificate", default="", metavar="FILE", help=CERTIFICATE_HELP)
    given = parser.read()
    from eyesup.exchange import server_admin

    server_admin.revoke(Link(server=given.address, certificate=given.certificate), given.name)


def connect(parser: Parser) -> None:
    import getpass

    parser.add_argument("address", metavar="ADDRESS", help="a folder, postgresql://HOST/eyesup, or `none`")
    parser.add_argument(
        "--user", default="", metavar="ROLE", help="by default, the one named after this computer"
    )
    parser.add_argument("--certificate", type=Path, metavar="FILE", help=CERTIFICATE_HELP)
    given = parser.read()
    link = Link() if given.address == "none" else Link.to(given.address, given.user, given.certificate)
    with open_store() as store:
        demand_passphrase(store)
        asks = link.server and sys.stdin.isatty() and not os.environ.get("EYESUP_SERVER_PASSWORD")
        school_jobs.connect(store, link, getpass.getpass("The role's password: ") if asks else "")
    say(f"This computer now uses {link.address}." if link.address else "This computer now works alone.")
