"""Says whether this is a class computer. It is asked at every start, so it loads next to nothing."""

from eyesup.exchange.link import link_file
from eyesup.records.store import Store


def is_class_computer(store: Store) -> bool:
    return bool(store.db.execute("SELECT 1 FROM classes LIMIT 1").fetchall() or link_file())
