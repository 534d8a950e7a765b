-- What each player did in each game that has a whole review. See reviews.rs.
CREATE TABLE shares (
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    chart INTEGER NOT NULL, -- the place in `Chart::ALL`
    key TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    accuracy INTEGER NOT NULL, -- the sum over the moves, in hundredths
    PRIMARY KEY (game, name, chart, key)
) STRICT, WITHOUT ROWID;

-- The sums of `shares`, so that insights take the same time however many games there are.
CREATE TABLE insights (
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    chart INTEGER NOT NULL,
    key TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    accuracy INTEGER NOT NULL,
    PRIMARY KEY (name, variant, chart, key)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER share_added AFTER INSERT ON shares BEGIN
    INSERT INTO insights VALUES (
        new.name, new.variant, new.chart, new.key,
        1, new.wins, new.draws, new.losses, new.moves, new.mistakes, new.accuracy
    ) ON CONFLICT DO UPDATE SET
        games = games + 1, wins = wins + new.wins, draws = draws + new.draws, losses = losses + new.losses,
        moves = moves + new.moves, mistakes = mistakes + new.mistakes, accuracy = accuracy + new.accuracy;
END;

CREATE TRIGGER share_removed AFTER DELETE ON shares BEGIN
    UPDATE insights SET
        games = games - 1, wins = wins - old.wins, draws = draws - old.draws, losses = losses - old.losses,
        moves = moves - old.moves, mistakes = mistakes - old.mistakes, accuracy = accuracy - old.accuracy
    WHERE (name, variant, chart, key) = (old.name, old.variant, old.chart, old.key);
END;

-- The clear mistakes of those games.
CREATE TABLE mistakes (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply INTEGER NOT NULL, -- from 1
    name TEXT NOT NULL,
    card INTEGER NOT NULL, -- of the position and the move, so the same in every game and library
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;
CREATE INDEX mistakes_by_card ON mistakes (card, name);

-- The mistakes that a deeper search has looked at. A card outlives its game, which may only be saved anew.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    review TEXT, -- what that search found; NULL if it found no clear mistake
    schedule TEXT, -- JSON; NULL until the first answer
    first INTEGER GENERATED ALWAYS AS (schedule ->> 'first') STORED,
    due INTEGER GENERATED ALWAYS AS (schedule ->> 'due') STORED
) STRICT;
