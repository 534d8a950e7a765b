-- The ids of the openings and castles that a side earned; no row if it earned none. See names.rs.
CREATE TABLE earned_names (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL, -- 0 for the first player, 1 for the second
    ids TEXT NOT NULL, -- all of them, with spaces between
    opening TEXT, -- the two that stand for the game in a list
    castle TEXT,
    PRIMARY KEY (game, side)
) STRICT, WITHOUT ROWID;

-- What tells games apart where the players do not, as with problems and studies. Empty if unknown.
ALTER TABLE games ADD title TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD composer TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD event TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD file TEXT NOT NULL DEFAULT ''; -- the name of the file that it came from
