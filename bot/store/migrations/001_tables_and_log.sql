-- A scope is a table's id: that of its channel, or of the user whose macros it holds.
CREATE TABLE rows (
    scope INTEGER NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (scope, key)
) WITHOUT ROWID;

CREATE TABLE log (
    id INTEGER PRIMARY KEY,    -- the interaction's, so a redelivery cannot be stored
    scope INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    standing INTEGER NOT NULL, -- a change that can still be undone
    undone INTEGER NOT NULL DEFAULT 0,
    source INTEGER,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX log_in_order ON log (scope, number);
CREATE INDEX log_standing ON log (scope, number) WHERE standing;
CREATE INDEX log_settling ON log (scope, source) WHERE standing AND source IS NOT NULL;

-- Where each table is, so that it can go when its server or channel does.
CREATE TABLE places (
    scope INTEGER PRIMARY KEY,
    guild INTEGER,
    parent INTEGER,
    gone_at INTEGER
);
CREATE INDEX places_by_guild ON places (guild);

-- Every table that holds anything about a user, so that they can be forgotten.
CREATE TABLE presence (
    user INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    PRIMARY KEY (user, scope)
) WITHOUT ROWID;
CREATE INDEX presence_by_scope ON presence (scope);
-- A table that awaits Confirm names its players before any of them is present.
CREATE INDEX log_imports ON log (scope) WHERE NOT listed AND instr(body, '"order":"party_import"');

-- The servers that have had the bot. Others are played in through user installs, and say nothing when they go.
CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    left_at INTEGER
);

-- Has a row from when anything is erased until the file has been rebuilt without it.
CREATE TABLE scrub_owed (owed INTEGER PRIMARY KEY);
