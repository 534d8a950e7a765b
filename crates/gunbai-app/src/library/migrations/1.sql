CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Lessons and puzzles done. A value is JSON.
CREATE TABLE progress (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The rules of every stored game that is not built in.
CREATE TABLE variants (id TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    variant TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    names TEXT NOT NULL, -- both, in lower case, for searching
    date TEXT, -- YYYY-MM-DD
    plies INTEGER NOT NULL,
    winner INTEGER, -- 0 for the first player, 1 for the second
    reason TEXT, -- NULL without a result
    fingerprint INTEGER NOT NULL -- of the record, to find duplicates
) STRICT;
CREATE INDEX games_by_fingerprint ON games (fingerprint);

-- Apart from `games`, so that a search by name or date reads few pages.
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;

-- See positions.rs for these two.
CREATE TABLE positions (
    block INTEGER NOT NULL,
    key INTEGER NOT NULL,
    late INTEGER NOT NULL,
    game INTEGER NOT NULL,
    next TEXT,
    PRIMARY KEY (block, key, late, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE openings (
    key INTEGER NOT NULL,
    next TEXT NOT NULL,
    games INTEGER NOT NULL,
    first_wins INTEGER NOT NULL,
    second_wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (key, next)
) STRICT, WITHOUT ROWID;

-- Games that can be sat down at. A sheet is JSON: see table/sheet.rs.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_token TEXT NOT NULL UNIQUE,
    friend_token TEXT UNIQUE,
    spectator_token TEXT NOT NULL UNIQUE,
    game INTEGER REFERENCES games ON DELETE SET NULL,
    finished INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    sheet TEXT NOT NULL
) STRICT;
CREATE INDEX tables_by_game ON tables (game);
