-- The ids of the openings and castles that a side earned; no row if it earned none. See names.rs.
CREATE TABLE earned_names (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL, -- 0 for the first player, 1 for the second
    ids TEXT NOT NULL, -- all of them, with spaces between
    opening TEXT, -- the two that stand for the game in a list
    castle TEXT,
    PRIMARY KEY (game, side)
) STRICT, WITHOUT ROWID;
