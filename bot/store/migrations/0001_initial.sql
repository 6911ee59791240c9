-- Times are Unix seconds. A `revision` is the id of the latest change to touch that row, or 0.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Every interaction that has been acted on, so that a replayed one does nothing.
CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

-- Servers that have removed the bot.
CREATE TABLE departures (
    server_id INTEGER PRIMARY KEY,
    left_at INTEGER NOT NULL,
    missed_at INTEGER NOT NULL -- when its shard last found it still absent
);

-- Each use of /privacy delete since the file was last rebuilt.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL
);

CREATE TABLE parties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    is_default INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL
);
CREATE INDEX parties_by_server ON parties (server_id);
CREATE UNIQUE INDEX one_default_party ON parties (server_id) WHERE is_default;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    owner_id INTEGER, -- NULL for an NPC
    channel_id INTEGER, -- the table that an NPC was added at
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    chosen INTEGER NOT NULL, -- a member's highest is their active character
    dying_serial INTEGER NOT NULL,
    deleted_at INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    offers TEXT NOT NULL,
    format INTEGER NOT NULL,
    sheet TEXT NOT NULL
);
CREATE UNIQUE INDEX characters_by_name ON characters (party_id, name_key) WHERE deleted_at IS NULL;
CREATE INDEX characters_by_party ON characters (party_id, owner_id, chosen);
CREATE INDEX characters_by_owner ON characters (owner_id);
CREATE INDEX characters_by_deletion ON characters (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    play TEXT NOT NULL,
    UNIQUE (party_id, channel_id)
);

CREATE TABLE boards (
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    gm_told INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (party_id, channel_id)
) WITHOUT ROWID;

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    member_id INTEGER NOT NULL,
    builder TEXT NOT NULL,
    token INTEGER NOT NULL DEFAULT 0, -- carried by its buttons, and new for each draft
    updated_at INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    state TEXT, -- NULL once saved or dropped
    UNIQUE (party_id, member_id, builder)
);
CREATE INDEX drafts_by_age ON drafts (updated_at);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    member_id INTEGER NOT NULL,
    count INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    UNIQUE (party_id, member_id)
);

-- What a button needs that its id has no room for: a question's command, a secret roll.
CREATE TABLE slips (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    member_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX slips_by_party ON slips (party_id);
CREATE INDEX slips_by_age ON slips (at);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    member_id INTEGER NOT NULL, -- 0 once that member's data is erased
    at INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'final', -- or undoable, gm-undoable, undone or expired
    lines TEXT NOT NULL DEFAULT ''
);
CREATE INDEX changes_by_party ON changes (party_id);
CREATE INDEX changes_by_member ON changes (member_id, party_id);
CREATE INDEX changes_by_age ON changes (at) WHERE state IN ('undoable', 'gm-undoable');

CREATE TABLE touches (
    change_id INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    kind TEXT NOT NULL, -- the name of the touched row's table, or 'members' for a member whom the lines mention
    row_id INTEGER NOT NULL,
    image TEXT, -- the row before the change, as JSON; NULL when it cannot be undone
    PRIMARY KEY (change_id, kind, row_id)
);
CREATE INDEX touches_by_row ON touches (kind, row_id, change_id);
