-- A class that came from an instructor's computer names it in `author`; this computer's own have ''.
CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    author TEXT NOT NULL,
    body BLOB NOT NULL
);

CREATE TABLE members (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    active INTEGER NOT NULL DEFAULT 1,
    camera INTEGER NOT NULL DEFAULT 1,
    UNIQUE (class, learner)
);
CREATE INDEX members_by_learner ON members (learner);

CREATE TABLE assignments (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    body BLOB NOT NULL
);
CREATE INDEX attempts_of_assignment ON attempts (assignment) WHERE assignment IS NOT NULL;

-- Lessons typed in other tutors, which give totals but no events.
CREATE TABLE history (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    source TEXT NOT NULL,
    started_s REAL NOT NULL,
    seconds REAL NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (learner, source, started_s, seconds)
);

-- Work that arrives for `former` belongs to `learner`.
CREATE TABLE merges (
    former TEXT PRIMARY KEY,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE
);

-- Attempts that other computers and backups hold under another learner.
CREATE TABLE moves (attempt TEXT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE);

-- What must never come back: learners' ids, and the keys of attempts that had been moved to them.
CREATE TABLE erased (id TEXT PRIMARY KEY);
