-- Campaigns, encounters and log entries take their ids from the interaction that made them.
-- So an id is never reused, and a button that carries one can't come to mean something else.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    home TEXT NOT NULL, -- its first channel's name, used until it has its own
    gms TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign_id);

-- Roster entries are shelved by ruleset. The campaign's name and settings are shelf '', key ''.
CREATE TABLE records (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    place INTEGER NOT NULL,
    version INTEGER NOT NULL, -- the action that last wrote it
    body TEXT NOT NULL,
    PRIMARY KEY (campaign_id, shelf, key)
);

CREATE TABLE encounters (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    guest_id INTEGER, -- its GM, if the campaign's GMs don't run it
    status TEXT NOT NULL CHECK (status IN ('running', 'ended', 'undone')),
    version INTEGER NOT NULL,
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX one_fight_a_channel ON encounters (channel_id) WHERE status = 'running';
CREATE INDEX encounters_by_channel ON encounters (channel_id);
CREATE INDEX encounters_by_campaign ON encounters (campaign_id);

CREATE TABLE boards (
    encounter_id INTEGER PRIMARY KEY REFERENCES encounters ON DELETE CASCADE,
    message_id INTEGER,
    digest INTEGER NOT NULL, -- of what the message shows
    version INTEGER NOT NULL, -- of the encounter when it was drawn
    warned INTEGER NOT NULL -- the GM knows that it can't be updated
);

CREATE TABLE log (
    seq INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE,
    campaign_id INTEGER REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    encounter_id INTEGER,
    user_id INTEGER,
    user_name TEXT,
    at INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    players TEXT NOT NULL, -- the users whom its events name, for forget
    events BLOB NOT NULL -- zlib-compressed JSON
);
CREATE INDEX log_by_campaign ON log (campaign_id);
CREATE INDEX log_by_channel ON log (channel_id);

-- What an action changed, as it was before.
CREATE TABLE snapshots (
    seq INTEGER PRIMARY KEY,
    action_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL, -- no foreign key: its index would cost every action a page
    channel_id INTEGER NOT NULL,
    encounter_id INTEGER,
    author_id INTEGER, -- a player who may undo it themselves
    public INTEGER NOT NULL,
    version INTEGER,
    state BLOB,
    records BLOB
);
CREATE INDEX snapshots_by_channel ON snapshots (channel_id);

CREATE TRIGGER undo_reaches_50_actions AFTER INSERT ON snapshots BEGIN
    DELETE FROM snapshots WHERE channel_id = NEW.channel_id AND seq <= (
        SELECT seq FROM snapshots WHERE channel_id = NEW.channel_id ORDER BY seq DESC LIMIT 1 OFFSET 50
    );
END;

-- Imports that have been previewed and await their confirmation.
CREATE TABLE imports (
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    contents BLOB NOT NULL,
    PRIMARY KEY (channel_id, user_id)
);

-- Servers that removed the bot.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, at INTEGER NOT NULL);

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
