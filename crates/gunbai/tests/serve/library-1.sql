-- A library as version 1 wrote it. It must open in every later release, so this file never changes.
PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1198878306;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "games" VALUES(1,'shogi','甲','Б','甲
б',NULL,2,0,'resignation',-760035856040887418);
INSERT INTO "games" VALUES(2,'chess-battle','甲','Б','甲
б',NULL,1,0,'resignation',-3241042290102395646);
INSERT INTO "games" VALUES(3,'dobutsu','甲','Б','甲
б',NULL,1,0,'resignation',-8134958909813159616);
INSERT INTO "games" VALUES(4,'ours~904ad8278ea83797','甲','Б','甲
б',NULL,1,0,'resignation',5001388867505676420);
CREATE TABLE openings (
    key INTEGER NOT NULL,
    next TEXT NOT NULL,
    games INTEGER NOT NULL,
    first_wins INTEGER NOT NULL,
    second_wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (key, next)
) STRICT, WITHOUT ROWID;
INSERT INTO "openings" VALUES(-7841204962495251203,'7g7f',1,1,0,0);
INSERT INTO "openings" VALUES(-5341558940484988808,'d3d4',1,1,0,0);
INSERT INTO "openings" VALUES(-2185913214316359047,'5d5c',1,1,0,0);
INSERT INTO "openings" VALUES(-523772191521800335,'3c3d',1,1,0,0);
INSERT INTO "openings" VALUES(3471492608589218211,'2c2b',1,1,0,0);
CREATE TABLE positions (
    block INTEGER NOT NULL,
    key INTEGER NOT NULL,
    late INTEGER NOT NULL,
    game INTEGER NOT NULL,
    next TEXT,
    PRIMARY KEY (block, key, late, game)
) STRICT, WITHOUT ROWID;
INSERT INTO "positions" VALUES(0,-7841204962495251203,0,1,NULL);
INSERT INTO "positions" VALUES(0,-5341558940484988808,0,2,NULL);
INSERT INTO "positions" VALUES(0,-3537173401203539557,0,2,NULL);
INSERT INTO "positions" VALUES(0,-2185913214316359047,0,4,NULL);
INSERT INTO "positions" VALUES(0,-523772191521800335,0,1,NULL);
INSERT INTO "positions" VALUES(0,1588115857429012599,0,1,NULL);
INSERT INTO "positions" VALUES(0,3471492608589218211,0,3,NULL);
INSERT INTO "positions" VALUES(0,5144937496175984238,0,4,NULL);
INSERT INTO "positions" VALUES(0,8232196572727597828,0,3,NULL);
CREATE TABLE progress (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "progress" VALUES('lesson:shogi:pawn','true');
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;
INSERT INTO "records" VALUES(1,'[Gunbai "1"]
[Variant "shogi"]
[First "甲"]
[Second "Б"]
[Result "1-0"]
[Termination "resignation"]

1. P-7f {A comment} 2. P-3d 1-0
');
INSERT INTO "records" VALUES(2,'[Gunbai "1"]
[Variant "chess-battle"]
[First "甲"]
[Second "Б"]
[Result "1-0"]
[Termination "resignation"]

1. Sd3-d4 {A comment} 1-0
');
INSERT INTO "records" VALUES(3,'[Gunbai "1"]
[Variant "dobutsu"]
[First "甲"]
[Second "Б"]
[Result "1-0"]
[Termination "resignation"]

1. Px2b {A comment} 1-0
');
INSERT INTO "records" VALUES(4,'[Gunbai "1"]
[Variant "ours"]
[First "甲"]
[Second "Б"]
[Result "1-0"]
[Termination "resignation"]

1. P-5c {A comment} 1-0
');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "settings" VALUES('key','key-of-the-fixture');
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
INSERT INTO "tables" VALUES(1,'owner',NULL,'spectator',NULL,0,0,'{"variant":"shogi","start":"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1","moves":["7g7f"],"times":[],"spent":0,"players":[{"kind":"human","name":"A","level":null,"engine":null},{"kind":"human","name":null,"level":null,"engine":null}],"clock":{"main":600000,"byoyomi":30000,"increment":0},"enteringKing":"27","moveLimit":null,"begun":true,"date":"2026/12/25 02:51:45","result":null,"unfiled":false}');
CREATE TABLE variants (id TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT;
INSERT INTO "variants" VALUES('ours~904ad8278ea83797','version = 1
name = "ours"
start = "rbsgk/4p/5/P4/KGSBR b - 1"
entering_king = false

[board]
files = 5
ranks = 5

[promotion]
ranks = 1

[drops]
one_per_file = ["P"]
no_mate = ["P"]

[repetition]
count = 4
perpetual_check_loses = true
result = "first-loses"

[pieces]
N = false
L = false
"+N" = false
"+L" = false

[pieces.K]
name = "king"
kanji = "玉"
royal = true
moves = [{ step = "all" }]

[pieces.R]
name = "rook"
kanji = "飛"
moves = [{ slide = "orthogonal" }]

[pieces.B]
name = "bishop"
kanji = "角"
moves = [{ slide = "diagonal" }]

[pieces.G]
name = "gold"
kanji = "金"
moves = [{ step = ["orthogonal", "forward-diagonal"] }]

[pieces.S]
name = "silver"
kanji = "銀"
moves = [{ step = ["diagonal", "forward"] }]

[pieces.P]
name = "pawn"
kanji = "歩"
moves = [{ step = "forward" }]

[pieces."+R"]
name = "dragon"
kanji = "龍"
moves = [{ like = "R" }, { step = "diagonal" }]

[pieces."+B"]
name = "horse"
kanji = "馬"
moves = [{ like = "B" }, { step = "orthogonal" }]

[pieces."+S"]
name = "promoted silver"
kanji = "成銀"
moves = [{ like = "G" }]

[pieces."+P"]
name = "tokin"
kanji = "と"
moves = [{ like = "G" }]

[handicaps]

[handicaps.bishop]
japanese = "角落ち"
position = "r1sgk/4p/5/P4/KGSBR w - 1"

[handicaps.rook]
japanese = "飛車落ち"
position = "1bsgk/4p/5/P4/KGSBR w - 1"

[handicaps.two-pieces]
japanese = "二枚落ち"
position = "2sgk/4p/5/P4/KGSBR w - 1"

[handicaps.three-pieces]
japanese = "三枚落ち"
position = "3gk/4p/5/P4/KGSBR w - 1"

[handicaps.four-pieces]
japanese = "四枚落ち"
position = "4k/4p/5/P4/KGSBR w - 1"
');
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX tables_by_game ON tables (game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
