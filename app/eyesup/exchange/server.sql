-- The school server. No role is granted anything on a table: each reaches the data only through the
-- functions below, which look the caller up in `accounts`. Running this file again changes no data.

CREATE SCHEMA IF NOT EXISTS eyesup;
SET LOCAL search_path = eyesup, pg_temp;

CREATE TABLE IF NOT EXISTS accounts (
    role name PRIMARY KEY,
    instructor boolean NOT NULL,
    classes text[],  -- the names or ids of the classes that a computer serves; NULL is all
    day date,
    bytes_that_day bigint NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS bulletins (author text PRIMARY KEY, role name NOT NULL, body jsonb NOT NULL);
CREATE TABLE IF NOT EXISTS members (
    author text NOT NULL,
    class_id text NOT NULL,
    class_name text NOT NULL,
    learner text NOT NULL
);
CREATE INDEX IF NOT EXISTS members_by_learner ON members (learner);
CREATE TABLE IF NOT EXISTS work (
    key text PRIMARY KEY,
    learner text NOT NULL,
    sender name NOT NULL,
    received timestamptz NOT NULL DEFAULT now(),
    body text NOT NULL
);
CREATE INDEX IF NOT EXISTS work_by_learner ON work (learner);
CREATE TABLE IF NOT EXISTS places (learner text PRIMARY KEY, body text NOT NULL);
CREATE TABLE IF NOT EXISTS erased (id text PRIMARY KEY);

CREATE OR REPLACE FUNCTION caller(must_instruct boolean) RETURNS accounts
LANGUAGE plpgsql SET search_path = eyesup, pg_temp AS $$
DECLARE account accounts;
BEGIN
    SELECT * INTO account FROM accounts WHERE role = session_user;
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format('the role %s has been revoked', session_user);
    ELSIF must_instruct AND NOT account.instructor THEN
        RAISE insufficient_privilege USING MESSAGE = format('the role %s is not an instructor''s', session_user);
    END IF;
    RETURN account;
END $$;

CREATE OR REPLACE FUNCTION serves(account accounts, class_id text, class_name text) RETURNS boolean
LANGUAGE sql SET search_path = eyesup, pg_temp AS $$
    SELECT account.classes IS NULL OR account.classes && ARRAY[class_id, class_name]
$$;

CREATE OR REPLACE FUNCTION seats(account accounts, pupil text) RETURNS boolean
LANGUAGE sql SET search_path = eyesup, pg_temp AS $$
    SELECT EXISTS (SELECT FROM members WHERE learner = pupil AND serves(account, class_id, class_name))
        AND NOT EXISTS (SELECT FROM erased WHERE id = pupil)
$$;

-- Checks that the caller may write this much for this pupil, and counts it against the day's limit.
CREATE OR REPLACE FUNCTION admit(pupil text, content text, most_bytes integer) RETURNS void
LANGUAGE plpgsql SET search_path = eyesup, pg_temp AS $$
DECLARE spent bigint;
BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtext('eyesup'));  -- so that no write slips past an erasure
    IF NOT seats(caller(false), pupil) THEN
        RAISE insufficient_privilege USING MESSAGE = 'that learner is in no class of this computer';
    ELSIF octet_length(content) > most_bytes THEN
        RAISE program_limit_exceeded USING MESSAGE = format('it is over the limit of %s bytes', most_bytes);
    END IF;
    UPDATE accounts SET day = current_date, bytes_that_day = greatest(octet_length(content), 1000)
        + CASE WHEN day = current_date THEN bytes_that_day ELSE 0 END
    WHERE role = session_user RETURNING bytes_that_day INTO spent;
    IF spent > 500000000 THEN
        RAISE program_limit_exceeded USING MESSAGE = 'this computer has sent its limit of 500 MB today';
    END IF;
END $$;

-- For every computer.

CREATE OR REPLACE FUNCTION read_bulletins() RETURNS SETOF text
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    SELECT jsonb_set(body, '{classes}', coalesce((
        SELECT jsonb_agg(sheet) FROM jsonb_array_elements(body -> 'classes') sheet
        WHERE serves(account, sheet #>> '{class,id}', sheet #>> '{class,name}')
    ), '[]'))::text
    FROM bulletins, caller(false) account
$$;

CREATE OR REPLACE FUNCTION lacking(pupils text[], keys text[]) RETURNS SETOF text
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    WITH unheld AS MATERIALIZED (
        SELECT * FROM unnest(pupils, keys) offered (pupil, key)
        WHERE NOT EXISTS (SELECT FROM work WHERE work.key = offered.key)
    )
    SELECT key FROM unheld, caller(false) account WHERE seats(account, pupil)
$$;

CREATE OR REPLACE FUNCTION add_work(pupil text, work_key text, content text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
BEGIN
    PERFORM admit(pupil, content, 2000000);
    IF work_key !~ '^[0-9a-f]{32}(-[0-9]{1,6})?$' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'that is not a key';
    END IF;
    INSERT INTO work (key, learner, sender, body)
    SELECT work_key, pupil, session_user, content
    WHERE NOT EXISTS (SELECT FROM erased WHERE id = left(work_key, 32))
    ON CONFLICT DO NOTHING;
END $$;

CREATE OR REPLACE FUNCTION read_place(pupil text) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    SELECT body FROM places WHERE learner = pupil AND seats(caller(false), pupil)
$$;

CREATE OR REPLACE FUNCTION leave_place(pupil text, content text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    SELECT admit(pupil, content, 200000);
    INSERT INTO places VALUES (pupil, content) ON CONFLICT (learner) DO UPDATE SET body = content;
$$;

-- For instructors.

CREATE OR REPLACE FUNCTION publish(bulletin jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
DECLARE
    writer text := bulletin ->> 'author';
    gone text[] := ARRAY(SELECT jsonb_array_elements_text(bulletin -> 'erased'));
BEGIN
    PERFORM caller(true);
    IF EXISTS (SELECT FROM bulletins WHERE author = writer AND body = bulletin) THEN
        RETURN;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('eyesup'));
    INSERT INTO bulletins VALUES (writer, session_user, bulletin)
    ON CONFLICT (author) DO UPDATE SET role = session_user, body = bulletin;
    DELETE FROM members WHERE author = writer;
    INSERT INTO members
    SELECT writer, sheet #>> '{class,id}', sheet #>> '{class,name}', pupil ->> 'id'
    FROM jsonb_array_elements(bulletin -> 'classes') sheet, jsonb_array_elements(sheet -> 'pupils') pupil;
    INSERT INTO erased SELECT unnest(gone) ON CONFLICT DO NOTHING;
    DELETE FROM work WHERE learner = ANY (gone) OR left(key, 32) = ANY (gone);
    DELETE FROM places WHERE learner = ANY (gone);
END $$;

CREATE OR REPLACE FUNCTION list_work(pupils text[]) RETURNS TABLE (learner text, key text)
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    SELECT caller(true);
    SELECT learner, key FROM work WHERE learner = ANY (pupils);
$$;

CREATE OR REPLACE FUNCTION read_work(keys text[]) RETURNS TABLE (learner text, key text, body text)
LANGUAGE sql SECURITY DEFINER SET search_path = eyesup, pg_temp AS $$
    SELECT caller(true);
    SELECT learner, key, body FROM work WHERE key = ANY (keys);
$$;

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA eyesup FROM PUBLIC;
