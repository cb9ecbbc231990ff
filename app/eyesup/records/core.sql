CREATE TABLE learners (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    roster_id TEXT,
    archived INTEGER NOT NULL DEFAULT 0
);

-- Who typed what and when. The columns from `c` on are a cache of what the log and its disputes give.
CREATE TABLE attempts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    started_s REAL NOT NULL,
    utc_offset_s INTEGER NOT NULL,
    kind TEXT,
    layout TEXT,
    input TEXT NOT NULL,
    sensor TEXT,
    assignment TEXT,
    unfinished INTEGER NOT NULL,
    head_down_only INTEGER NOT NULL,
    c INTEGER NOT NULL,
    inf INTEGER NOT NULL,
    fixed INTEGER NOT NULL,
    timed INTEGER NOT NULL,
    seconds REAL NOT NULL,
    keys INTEGER NOT NULL,
    measured INTEGER NOT NULL,
    looked INTEGER NOT NULL,
    looks INTEGER,
    score INTEGER NOT NULL,
    strokes BLOB NOT NULL
);
CREATE INDEX attempts_of_learner ON attempts (learner, started_s);

-- The truth: one JSON attempt each, never changed.
CREATE TABLE logs (
    attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
    log BLOB NOT NULL
);

CREATE TABLE disputes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    event INTEGER NOT NULL,
    UNIQUE (attempt, event)
);

-- Attempts that are still being typed. `owner` names the running copy that writes each.
CREATE TABLE drafts (
    id TEXT PRIMARY KEY,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    owner TEXT NOT NULL,
    log BLOB NOT NULL
);

CREATE TABLE calibrations (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    sensor TEXT NOT NULL,
    made_s REAL NOT NULL,
    passed INTEGER NOT NULL,
    chosen INTEGER NOT NULL,
    summary BLOB NOT NULL,
    model BLOB NOT NULL,
    recording BLOB NOT NULL
);
CREATE INDEX calibrations_of_learner ON calibrations (learner, purpose);

-- Settings and places, as JSON. Those of the computer itself have no learner.
CREATE TABLE documents (
    learner TEXT REFERENCES learners ON DELETE CASCADE,
    name TEXT NOT NULL,
    body BLOB NOT NULL
);
CREATE UNIQUE INDEX documents_by_name ON documents (ifnull(learner, ''), name);
