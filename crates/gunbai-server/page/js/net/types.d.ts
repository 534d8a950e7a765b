// Written from the types of gunbai-app by `GUNBAI_WRITE_TYPES=1 cargo test -p gunbai-app --lib`. Do not edit.
//
// Times are milliseconds, and a list of two is `[first, second]`. A square is its name (`7g`, `c3`), a piece is its
// letters in a position (`+P` for the first player, `+p` for the second), and a kind is the first player's letters.

export type Calls = {
  session: { args: Nothing, answer: Session },
  menu: { args: Nothing, answer: Menu },
  variant: { args: VariantId, answer: Variant },
  addVariant: { args: Nothing, answer: Variant },
  removeVariant: { args: VariantId, answer: Nothing },
  art: { args: ArtQuery, answer: Art },
  view: { args: ViewQuery, answer: View },
  setup: { args: Arrangement, answer: Arranged },
  diagram: { args: DiagramQuery, answer: Picture },
  line: { args: Played, answer: Tree },
  openRecord: { args: Assumed, answer: Opened },
  export: { args: ExportQuery, answer: Exported },
  games: { args: GameQuery, answer: GameList },
  importGames: { args: Import, answer: Imported },
  game: { args: GameId, answer: Tree },
  saveGame: { args: Save, answer: Saved },
  removeGame: { args: GameId, answer: Nothing },
  explorer: { args: ExplorerQuery, answer: Explored },
  names: { args: Nothing, answer: KnownNames },
  backup: { args: Nothing, answer: Blob },
  restore: { args: Nothing, answer: Restored },
  coach: { args: Today, answer: CoachState },
  players: { args: NameSearch, answer: Array<PlayerName> },
  claimName: { args: Claim, answer: Nothing },
  setQueue: { args: QueueOrder, answer: Nothing },
  nextTask: { args: Skipped, answer: QueueTask | null },
  keepReview: { args: ReviewDone, answer: Nothing },
  keepCard: { args: CheckDone, answer: Nothing },
  insights: { args: InsightsQuery, answer: NamedInsights },
  groupGames: { args: GroupQuery, answer: GroupGames },
  nextDrill: { args: Today, answer: NextDrill },
  answerDrill: { args: DrillAnswer, answer: Rescheduled },
  threat: { args: Played, answer: Threat },
  progress: { args: Nothing, answer: Progress },
  keepProgress: { args: Achievement, answer: Nothing },
  perfectPlay: { args: Played, answer: PerfectPlay },
  puzzle: { args: PuzzleId, answer: OpenedPuzzle },
  tryPuzzle: { args: PuzzleMoves, answer: Judged },
  puzzleHint: { args: PuzzleMoves, answer: PuzzleHint },
  puzzleTraining: { args: PuzzleQuery, answer: Training },
  nextPuzzle: { args: PuzzleQuery, answer: PosedPuzzle },
  startPuzzleRun: { args: PuzzleQuery, answer: TimedRun },
  keepRun: { args: RunResult, answer: BestRun },
  gatherProblems: { args: Assumed, answer: Gathered },
  openSet: { args: Nothing, answer: ProblemSet },
  keepSet: { args: SetName, answer: ProblemSet },
  sets: { args: Nothing, answer: SetList },
  set: { args: SetId, answer: ProblemSet },
  removeSet: { args: SetId, answer: Nothing },
  tables: { args: Nothing, answer: TableList },
  newTable: { args: Order, answer: TableToken },
  removeTable: { args: TableToken, answer: Nothing },
  rating: { args: RatingQuery, answer: Rating },
};

/**
 * Something that not every host offers to every visitor.
 */
export type Ability = "library" | "engine" | "links" | "outside-engines" | "variant-folder";

export type Achievement = { key: string, value: unknown, };

/**
 * The `type` of a request.
 */
export type Action = "move" | "draw" | "takeback" | "impasse" | "rematch" | "decline" | "resign" | "declare" | "hint" | "join" | "pause" | "resume" | "record" | "name" | "view";

/**
 * The state of an analysis after an iteration.
 */
export type Analysis = { depth: number, nodes: number, time: number,
/**
 * The best first.
 */
lines: Array<ScoredLine>, };

export type Arranged = { position: string,
/**
 * None means that play can start.
 */
faults: Array<string>, hands: Array<{ [key in string]: number }>,
/**
 * Whether it looks like a mate problem, whose defender should hold more.
 */
lacksRest: boolean, };

export type Arrangement = { variant: string, turn: Side,
/**
 * How many plies came before.
 */
ply?: number | null,
/**
 * Whether the side that waits holds every piece that is not used elsewhere, as a problem's defender does.
 */
rest?: boolean | null,
/**
 * The piece on each square that has one.
 */
board: { [key in string]: string },
/**
 * How many of each kind a side holds.
 */
hands: Array<{ [key in string]: number }>, };

/**
 * All the pictures of a game's pieces, as SVG.
 */
export type Art = {
/**
 * Each piece as the first player sees it, and as the second does.
 */
pieces: { [key in string]: Array<string> },
/**
 * How each kind moves.
 */
cards: { [key in string]: string },
/**
 * The same for those that move otherwise from a dark square.
 */
darkCards: { [key in string]: string }, };

export type ArtQuery = { variant: string,
/**
 * `kanji` or `shapes`.
 */
set: string, };

export type Assumed = {
/**
 * The game to assume for a bare position.
 */
variant?: string | null, };

export type BestRun = { solved: number, };

/**
 * A way to sort a player's moves into groups.
 */
export type Chart = "all" | "sides" | "openings" | "castles" | "phases" | "months" | "findings" | "clock";

export type CheckDone = { at: StoredMove,
/**
 * The `kept` of the deeper search.
 */
kept: string, };

export type CheckVerdict = "sound" | "unsound" | "unknown";

/**
 * What there is to say of a composer's line.
 */
export type Checked = { verdict: CheckVerdict,
/**
 * The gravest first.
 */
findings: Array<LineFinding>, };

/**
 * What an engine at a table would do.
 */
export type Chosen = { decision: Decision,
/**
 * How it rates its own chances, from 0 to 1.
 */
chances: number | null, };

export type Claim = { name: string, own: boolean, };

export type ClockState = {
/**
 * The main time at the start of the turn.
 */
remaining: Array<number>, running: Side | null,
/**
 * How much of the turn had passed when the state was sent, or when the clock stopped.
 */
elapsed: number, main: number, byoyomi: number, increment: number, };

export type Closing = {
/**
 * The move of a foul, or the name of an ending.
 */
text: string, foul: boolean,
/**
 * A foul in Western and in Japanese notation.
 */
labels: Array<string> | null, winner: Side | null,
/**
 * Whether it is the main line although a variation plays on.
 */
main: boolean, comment: string, extra: Extra, };

export type CoachState = {
/**
 * The player's names. An empty one stands for a side without a name.
 */
names: Array<string>, games: number, reviewed: number,
/**
 * While the queue runs, its time for each position.
 */
time: number | null,
/**
 * Those that have insights, the most played first.
 */
variants: Array<string>, drills: DrillCounts, };

/**
 * The kind of a refusal, by which the page translates it.
 */
export type Code = "bad-request" | "illegal-move" | "bad-position" | "bad-record" | "forbidden" | "not-found" | "too-large" | "too-fast" | "too-many-games" | "busy" | "not-now" | "engine" | "storage";

/**
 * What sets a game apart from the usual one.
 */
export type Conditions = { handicap: HandicapName | null, enteringKing: EnteringKing, moveLimit: number | null,
/**
 * Only a game between the user and the built-in engine has one.
 */
stake: Stake | null, };

export type Continuation = { move: Move, games: number, wins: Array<number>, draws: number, };

export type Decision = { "play": string } | "resign" | "declare";

export type DiagramQuery = { set?: string | null,
/**
 * As the second player sees it.
 */
flipped?: boolean | null,
/**
 * In black and white, as a problem book draws it.
 */
book?: boolean | null, variant: string,
/**
 * Anything that `--position` takes, such as `startpos moves 7g7f` or a handicap's name.
 */
position: string, };

/**
 * What the coach has against the last move.
 */
export type Doubt = {
/**
 * The better play, to be drawn.
 */
line: Array<Move>,
/**
 * Each finding's `moves`, to be drawn.
 */
evidence: Array<Array<Move>>,
/**
 * The move's place in the game, from 1.
 */
ply: number,
/**
 * Who made it: `first` or `second`.
 */
side: Side,
/**
 * The move.
 */
move: string,
/**
 * The move as people write it.
 */
text: string,
/**
 * What it is worth. A mate counts from before the move.
 */
score: ScoreReport,
/**
 * The winning chances after it, from 0 to 1.
 */
chances: number,
/**
 * The best move, or `win` for declaring an entering king.
 */
best: string,
/**
 * What that is worth.
 */
best_score: ScoreReport,
/**
 * The winning chances after that.
 */
best_chances: number,
/**
 * The best play instead.
 */
best_line: Array<string>,
/**
 * The winning chances lost.
 */
loss: number,
/**
 * The verdict, if the move is bad.
 */
mark: Mark | null,
/**
 * What is proved about it.
 */
findings: Array<FindingReport>, };

/**
 * A position in which the player went wrong.
 */
export type Drill = { at: StoredMove, variant: string,
/**
 * The game up to the mistake.
 */
position: string, players: Array<string>, date: string | null, mistake: Move,
/**
 * What is wrong with it, and the answer.
 */
review: Reviewed, };

export type DrillAnswer = { at: StoredMove, today: number,
/**
 * Whether the first try was good.
 */
right: boolean, };

/**
 * How the player's drills stand.
 */
export type DrillCounts = {
/**
 * The mistakes that wait for their deeper search.
 */
unchecked: number, cards: number, due: number,
/**
 * Where none is due, the days until one is.
 */
wait: number | null, };

export type EarnedName = { name: Name,
/**
 * How many moves had been played by then.
 */
ply: number, };

/**
 * What the page asks of its engine, which does one job at a time. A new job stops the last.
 */
export type EngineRequest = { "type": "analyse" } & Question | { "type": "solve" } & Question | { "type": "unfold" } & Question | { "type": "check" } & Question | { "type": "review" } & Question | { "type": "judge" } & Question | { "type": "stop" };

export type EnteringKing = "27" | "24" | "try" | "none";

export type Explored = {
/**
 * The commonest first.
 */
moves: Array<Continuation>,
/**
 * The repertoire's moves, where the whole library has none.
 */
plans: Array<PlannedMove>, };

export type ExplorerQuery = {
/**
 * Part of a name: only that player's games count.
 */
player?: string | null,
/**
 * The side that this player had.
 */
side?: Side | null, variant: string,
/**
 * Anything that `--position` takes, such as `startpos moves 7g7f` or a handicap's name.
 */
position: string, };

export type ExportQuery = { tree: SentTree, format: string, };

export type Exported = {
/**
 * For a file.
 */
name: string,
/**
 * The file's bytes.
 */
base64: string,
/**
 * The same, for the clipboard.
 */
text: string,
/**
 * What the format could not hold.
 */
warnings: Array<string>, };

/**
 * What a record says at a node besides its comment.
 */
export type Extra = { time: number | null, bookmark: string, centipawns: number | null, mate: number | null, mark: string | null,
/**
 * The fouls and endings that follow. The page's tree holds legal moves only.
 */
closings: Array<Closing>, };

/**
 * What is wrong with a move.
 */
export type Failing = "no-check" | "escapes" | "no-threat" | "threat-met" | "mated" | "weaker";

/**
 * A refusal.
 */
export type Fault = {
/**
 * Its kind.
 */
code: Code, message: string,
/**
 * The rule that refuses an illegal move.
 */
rule?: string,
/**
 * The squares at fault in an illegal move.
 */
marks?: Array<string>,
/**
 * All that is wrong with a bad position.
 */
faults?: Array<string>, };

/**
 * A variant file that cannot be played.
 */
export type FileFault = { file: string, message: string, };

export type FilledShelf = { shelf: Shelf, count: number, solved: number, };

/**
 * What a [`Finding`] says.
 */
export type FindingKind = "missed-mate" | "slower-mate" | "allowed-mate" | "ignored-threat" | "allowed-threat" | "missed-threat" | "hanging-piece" | "losing-exchange" | "fork" | "pin" | "skewer" | "discovered-attack" | "trapped-piece" | "field-of-fire" | "strike-over-friend" | "allowed-breakthrough" | "material-loss" | "allowed-promotion" | "allowed-drop" | "allowed-attack" | "missed-capture" | "missed-fork" | "missed-gain" | "missed-promotion" | "missed-drop" | "missed-attack" | "turning-point" | "only-move";

/**
 * One thing that is proved about a move.
 */
export type FindingReport = {
/**
 * Its code, such as `missed-mate`.
 */
kind: FindingKind,
/**
 * The same in English.
 */
text: string,
/**
 * The squares of the pieces in it.
 */
squares: Array<string>,
/**
 * The evidence, played from the position before the move.
 */
moves: Array<string>, };

/**
 * A game of the library in a list.
 */
export type Found = {
/**
 * `null` for a game being played that is not in the library yet.
 */
id: number | null, variant: string, players: Array<string>, date: string | null, plies: number, result: Result | null,
/**
 * Each side's opening and castle, as far as it has them. Only the library tells these.
 */
openings: Array<Array<Name>>, title: string, composer: string,
/**
 * The tournament, or the magazine in which a problem appeared.
 */
event: string,
/**
 * The name of the file that it came from.
 */
file: string, };

export type GameId = { id: number, };

/**
 * A page of games, the last stored first.
 */
export type GameList = { games: Array<Found>,
/**
 * What to pass as `before` for more.
 */
next: number | null, };

export type GameNames = { title: string, names: Array<Name>, };

/**
 * The filters of `GET /api/games`, as a form gives them.
 */
export type GameQuery = { player?: string | null,
/**
 * Words to find in the title, the composer, the event, the file's name or the players.
 */
text?: string | null, opening?: string | null, side?: string | null, from?: string | null, to?: string | null, variant?: string | null, position?: string | null,
/**
 * With commas between them.
 */
ids?: string | null, before?: string | null, limit?: string | null, };

export type GameState = {
/**
 * Keep this many of the moves that you have, and add `moves`.
 */
keep: number, moves: Array<Move>,
/**
 * On connecting, and on a rematch, which keeps the tokens.
 */
variant?: Variant, start?: string,
/**
 * The sides that this token plays: both, one or none.
 */
you: Array<Side>,
/**
 * What this token may do now.
 */
can: Array<Action>,
/**
 * For the owner's seat only.
 */
links?: Links,
/**
 * Why an engine gave no move, for the owner's seat only.
 */
failure?: Fault,
/**
 * The game's id in the library, once it is there.
 */
id: number | null, players: Array<Player>,
/**
 * For the friend to join; the clock has not started.
 */
waiting: boolean, halt: Halt | null, doubt: Doubt | null, conditions: Conditions, clock: ClockState | null, offer: OpenOffer | null,
/**
 * Its result includes resignation, time and the like.
 */
view: View, };

/**
 * The problems that a file of any records gave.
 */
export type Gathered = {
/**
 * As a set. Such texts can be joined.
 */
text: string,
/**
 * The name of the set that the file is, if it is one.
 */
name: string | null,
/**
 * How many records have no mate that could be found.
 */
skipped: number, };

/**
 * Some of a player's moves, and the games that they are from. Programs rely on these fields.
 */
export type Group = {
/**
 * What its moves have in common.
 */
key: string,
/**
 * How many games it rests on.
 */
games: number,
/**
 * Whether those are too few to conclude anything.
 */
few: boolean,
/**
 * How many of them the player won.
 */
wins: number,
/**
 * How many were drawn.
 */
draws: number,
/**
 * How many the player lost.
 */
losses: number,
/**
 * How many moves it has.
 */
moves: number,
/**
 * The mistakes and blunders among them.
 */
mistakes: number,
/**
 * Their mean accuracy, from 0 to 100.
 */
accuracy: number, };

/**
 * A game, and what the player did in it within a group.
 */
export type GroupGame = { id: number, players: Array<string>, side: Side, date: string | null,
/**
 * The sums of this game alone.
 */
own: Group,
/**
 * The move to show, from 1.
 */
ply: number | null, };

export type GroupGames = { games: Array<GroupGame>,
/**
 * What to pass as `before` for more.
 */
next: number | null, };

/**
 * One group of those sums.
 */
export type GroupQuery = { variant: string, chart: Chart, key: string,
/**
 * Only games with a lower id.
 */
before: number | null, };

/**
 * Why a game that is not over stands still.
 */
export type Halt = "paused" | "engine-failed" | "adjourned" | "coach";

export type Handicap = { name: string, japanese: string, position: string, };

export type HandicapName = { name: string, japanese: string, };

export type Import = {
/**
 * The game to assume for a bare position.
 */
variant?: string | null,
/**
 * The file's name.
 */
name?: string | null, };

/**
 * What an import added.
 */
export type Imported = { duplicates: number, ids: Array<number>, warnings: Array<string>, };

export type InsightsQuery = { variant: string, };

/**
 * A search with all that it needs.
 */
export type Job = { id: number | null,
/**
 * The game's name.
 */
variant: string,
/**
 * Its rules, unless it is built in.
 */
definition: string | null, position: string, work: unknown, };

/**
 * One of a job's answers. The last is `done` or `error`.
 */
export type JobAnswer = { id: number | null, } & ({ "type": "lines" } & Analysis | { "type": "solved" } & Solved | { "type": "unfolded" } & Unfolded | { "type": "checked" } & Checked | { "type": "reviewed" } & Reviewed | { "type": "judged" } & TryVerdict | { "type": "summary", players: Players, } | { "type": "chosen" } & Chosen | { "type": "done" } | { "type": "error", error: Fault, });

/**
 * What the app makes of the last move.
 */
export type Judged = { verdict: PuzzleVerdict, failing: Failing | null,
/**
 * The defence or the refutation.
 */
reply: Move | null,
/**
 * Once a rated puzzle is solved or missed.
 */
standing: Standing | null, };

/**
 * A game of the library as it was at one time.
 */
export type Kept = { id: number,
/**
 * It changes whenever the game does.
 */
revision: string, };

export type KnownNames = {
/**
 * Each game's families, openings and castles.
 */
games: Array<GameNames>, };

export type LineFinding = {
/**
 * As `gunbai solve --check` names it.
 */
kind: string, fault: boolean,
/**
 * How many of the line's moves come before it.
 */
ply: number, moves: Array<Move>, square: string | null,
/**
 * The kinds that are left over, once for each piece.
 */
pieces: Array<string>, };

/**
 * The tokens that open the table for others.
 */
export type Links = { friend: string | null, spectator: string, };

export type ListedSet = { id: string, name: string, count: number, };

export type ListedTable = { token: string, game: Summary, handicap: HandicapName | null,
/**
 * When it was set up, in local time: `2024/03/09 10:00:00`.
 */
started: string,
/**
 * Whether discarding it counts as a loss for the rating.
 */
forfeits: boolean, };

/**
 * How bad a move is. A mate missed or allowed is marked even where it changes the chances little.
 */
export type Mark = "inaccuracy" | "mistake" | "blunder";

export type MateVerdict = "mate" | "nomate" | "unknown";

export type Menu = { variants: Array<MenuEntry>, faults: Array<FileFault>, engines: Array<OutsideEngine>, };

export type MenuEntry = { id: string, title: string, description: string,
/**
 * Whether a file defines it.
 */
file: boolean,
/**
 * Whether `addVariant` put it here, so that `removeVariant` takes it away.
 */
added: boolean, };

export type Move = {
/**
 * The machine form, which is what requests take.
 */
move: string, western: string,
/**
 * The same as `western` in a game without kanji.
 */
japanese: string, side: Side,
/**
 * As it stood, or as it is dropped.
 */
piece: string, from: string | null, via: string | null, to: string, victim: string | null,
/**
 * The kind that leaves the hand.
 */
drop: string | null,
/**
 * The piece's new face, if it turns over.
 */
becomes: string | null, promotes: boolean, shot: boolean, breakthrough: boolean,
/**
 * The enemies that leave the board.
 */
takes: Array<Taken>,
/**
 * Whether it gives check.
 */
check: boolean, };

export type Name = { id: string, kind: "opening" | "castle" | "family", english: string, japanese: string, russian: string, };

export type NameSearch = { part: string, };

/**
 * What one side has earned so far.
 */
export type Named = {
/**
 * The opening and the castle that stand for its game, as far as it has them.
 */
headline: Array<Name>, earned: Array<EarnedName>, };

export type NamedInsights = {
/**
 * Its openings and castles.
 */
names: Array<Name>,
/**
 * Every move.
 */
all: Group,
/**
 * `first`, then `second`.
 */
sides: Array<Group>,
/**
 * The most played first.
 */
openings: Array<Group>,
/**
 * The most played first.
 */
castles: Array<Group>,
/**
 * In the order of a game.
 */
phases: Array<Group>,
/**
 * The oldest first.
 */
months: Array<Group>,
/**
 * The commonest first.
 */
findings: Array<Group>,
/**
 * From the most time to the least.
 */
clock: Array<Group>, };

export type NextDrill = { drill: Drill | null, counts: DrillCounts, };

export type NotationName = "sfen" | "fen";

/**
 * No arguments, or no more to say than that it is done.
 */
export type Nothing = Record<symbol, never>;

/**
 * What needs the opponent's consent.
 */
export type Offer = "draw" | "takeback" | "impasse" | "rematch";

/**
 * An offer that waits for its answer.
 */
export type OpenOffer = { what: Offer, by: Side, };

/**
 * The games of a file, none of which is stored.
 */
export type Opened = {
/**
 * The first hundred at most.
 */
trees: Array<Tree>, total: number, warnings: Array<string>, };

export type OpenedPuzzle = { puzzle: PosedPuzzle, explanation: PuzzleExplanation, standing: Standing, };

/**
 * The game that the page asks for.
 */
export type Order = { variant: string,
/**
 * Moves in it count as played.
 */
position?: string | null, players: Array<PlayerChoice>, randomSides?: boolean | null, clock?: Terms | null, enteringKing?: EnteringKing | null, moveLimit?: number | null,
/**
 * Gives the built-in engine the user's strength in place of its level.
 */
matchMe?: boolean | null,
/**
 * Has a coach doubt the user's blunders, in a game against an engine.
 */
coach?: boolean | null, };

/**
 * What a table asks of its host.
 */
export type Output = { "type": "send",
/**
 * To whom.
 */
socket: number,
/**
 * A `TableMessage`.
 */
text: string, } | { "type": "close",
/**
 * Which.
 */
socket: number,
/**
 * Whether connecting again would not help.
 */
forGood: boolean, } | { "type": "search",
/**
 * The number to give with each answer.
 */
search: number,
/**
 * The job.
 */
job: Job, } | { "type": "stop",
/**
 * Which.
 */
search: number, };

/**
 * An engine from the command line. The page learns its id and name, never its command.
 */
export type OutsideEngine = {
/**
 * What requests call it.
 */
id: string,
/**
 * What it calls itself.
 */
name: string, };

/**
 * How a game ended for the user.
 */
export type OwnResult = "win" | "draw" | "loss";

/**
 * What may stand in a piece's way, where the picture of its moves cannot show that.
 */
export type Passing = { way: Way,
/**
 * How many pieces of its own side it may pass; `null` for any number. It passes no enemy.
 */
friends: number | null, };

export type PerfectPlay = {
/**
 * The plies to mate. Without any, it is a draw.
 */
plies: number | null,
/**
 * A best move, unless the game is over.
 */
move: Move | null, };

export type Picture = { svg: string, };

export type PieceKind = { kind: string, name: string, kanji: string, promotesTo: string | null, promotedFrom: string | null, royal: boolean,
/**
 * Whether it moves otherwise from a dark square, and so has a second card.
 */
mindsColour: boolean, passing: Array<Passing>, cannotTake: Array<string>,
/**
 * The kinds that cannot take it.
 */
safeFrom: Array<string>, };

/**
 * Where the pieces are.
 */
export type Placement = {
/**
 * The piece on each square that has one.
 */
board: { [key in string]: string },
/**
 * How many of each kind a side holds.
 */
hands: Array<{ [key in string]: number }>, };

export type PlannedMove = { move: Move,
/**
 * The openings that it leads to.
 */
openings: Array<Name>, };

/**
 * A game so far.
 */
export type Played = { variant: string,
/**
 * Anything that `--position` takes, such as `startpos moves 7g7f` or a handicap's name.
 */
position: string, };

export type Player = { kind: PlayerKind, name: string, present: boolean, };

export type PlayerChoice = { kind: PlayerKind, name?: string | null,
/**
 * Of the built-in engine: 1 to 10.
 */
level?: number | null,
/**
 * The id of an outside engine.
 */
engine?: string | null,
/**
 * The built-in engine's openings: `varied`, or the id of one of the variant's `styles`.
 */
style?: string | null, };

/**
 * A `human` is at this screen, and a `friend` comes by link.
 */
export type PlayerKind = "human" | "friend" | "engine";

export type PlayerName = { name: string, games: number, };

/**
 * How well one side played.
 */
export type PlayerReport = {
/**
 * The player's name, if the record has one.
 */
name: string | null,
/**
 * From 0 to 100.
 */
accuracy: number,
/**
 * The number of inaccuracies.
 */
inaccuracies: number,
/**
 * The number of mistakes.
 */
mistakes: number,
/**
 * The number of blunders.
 */
blunders: number, };

/**
 * How well the two sides played.
 */
export type Players = {
/**
 * Sente or Red.
 */
first: PlayerReport,
/**
 * Gote or White.
 */
second: PlayerReport, };

/**
 * What a solver is told beforehand.
 */
export type PosedPuzzle = { id: string, position: string, task: PuzzleTask, plies: number, };

export type ProblemSet = {
/**
 * It depends on the contents alone.
 */
id: string, name: string, problems: Array<SetProblem>,
/**
 * The set as a file.
 */
text: string, };

/**
 * What the page has kept, by key.
 */
export type Progress = Record<string, unknown>;

/**
 * What a solver is told afterwards.
 */
export type PuzzleExplanation = { themes: Array<Theme>,
/**
 * An estimate of the difficulty.
 */
rating: number,
/**
 * Of a gain: the piece that strikes and those that it strikes at, each by its square and letters.
 */
pieces: Array<[string, string]>,
/**
 * Of a gain: the letters of the pieces won, and of those given for them.
 */
won: Array<string>, given: Array<string>,
/**
 * The rest of a gain, the mate that a brinkmate threatens, or the one that a defence has met.
 */
line: Array<Move>, };

export type PuzzleHint = {
/**
 * A move that solves the puzzle.
 */
move: Move,
/**
 * For the rating, a hint is a miss.
 */
standing: Standing | null, };

export type PuzzleId = { id: string, };

export type PuzzleMoves = { id: string,
/**
 * A problem of the user's own with its solution, in place of the shipped puzzle.
 */
problem?: Played | null,
/**
 * All the moves so far.
 */
moves: Array<string>,
/**
 * Whether a first try at a shipped puzzle counts for the rating.
 */
rated?: boolean | null, };

export type PuzzleQuery = { variant: string,
/**
 * For the next puzzle: where to take it from.
 */
shelf?: Shelf | null,
/**
 * For the next puzzle: the one that is being left.
 */
after?: string | null, };

/**
 * What a puzzle asks for.
 */
export type PuzzleTask = "mate" | "brinkmate" | "defence" | "gain";

export type PuzzleVerdict = "wrong" | "unpromoted" | "right" | "solved";

export type Question = {
/**
 * Comes back with every answer.
 */
id?: number | null, variant: string, position: string,
/**
 * In a review, for each position.
 */
time?: number | null,
/**
 * For an analysis: 1 to 5.
 */
lines?: number | null,
/**
 * For an analysis: the id of an outside engine.
 */
engine?: string | null,
/**
 * For a review: the `kept` of each move that has been reviewed before, and is not to be again.
 */
kept?: Array<string | null> | null,
/**
 * For judging: a move that is known to be good.
 */
answer?: string | null,
/**
 * For judging: a move that is known to be bad.
 */
mistake?: string | null, };

export type QueueOrder = {
/**
 * The time for each position; `null` stops the queue.
 */
time: number | null, };

/**
 * A job of the queue, with the game that it is for.
 */
export type QueueTask = { "type": "review", game: number, variant: string, position: string, time: number, kept: Array<string | null>, } | { "type": "judge", game: number, ply: number, variant: string, position: string, time: number, answer: string | null, } | { "type": "skip", game: number, } | { "type": "done" };

export type Rating = {
/**
 * How many games it rests on.
 */
games: number,
/**
 * The latest of them, in order. The last has the present rating.
 */
latest: Array<RatingStep>, provisional: boolean,
/**
 * The engine's strength for `matchMe`.
 */
evenMatch: number,
/**
 * The ratings of the levels from 1 to 10.
 */
levels: Array<number>,
/**
 * Whether the scale was measured in this game, rather than borrowed from shogi.
 */
calibrated: boolean, };

export type RatingQuery = { variant: string, };

/**
 * A game with the rating before and after it.
 */
export type RatingStep = { before: number, after: number, id: string,
/**
 * When it ended, as records write it.
 */
date: string,
/**
 * The engine's rating, or the puzzle's.
 */
opponent: number, result: OwnResult, };

export type Reach = { moves: Array<string>, captures: Array<string>, shots: Array<string>, };

export type Rescheduled = {
/**
 * The days until the drill comes back.
 */
wait: number, };

/**
 * How much a backup added.
 */
export type Restored = { games: number,
/**
 * The games that the library held already.
 */
duplicates: number,
/**
 * The unfinished games.
 */
tables: number, variants: number, progress: number,
/**
 * Why a game was left out.
 */
warnings: Array<string>, };

export type Result = { winner: Side | null, reason: string, };

export type ReviewDone = { game: number,
/**
 * The `kept` of the main line's first moves.
 */
kept: Array<string | null>, };

export type Reviewed = {
/**
 * The start of `best_line`, to be drawn.
 */
line: Array<Move>,
/**
 * The start of each finding's `moves`, to be drawn.
 */
evidence: Array<Array<Move>>,
/**
 * From 0 to 100. A side's is the mean over its moves, but for passes.
 */
accuracy: number,
/**
 * What keeps this review in its record. Release 0.1 wrote too little for that.
 */
kept: string | null,
/**
 * The move's place in the game, from 1.
 */
ply: number,
/**
 * Who made it: `first` or `second`.
 */
side: Side,
/**
 * The move.
 */
move: string,
/**
 * The move as people write it.
 */
text: string,
/**
 * What it is worth. A mate counts from before the move.
 */
score: ScoreReport,
/**
 * The winning chances after it, from 0 to 1.
 */
chances: number,
/**
 * The best move, or `win` for declaring an entering king.
 */
best: string,
/**
 * What that is worth.
 */
best_score: ScoreReport,
/**
 * The winning chances after that.
 */
best_chances: number,
/**
 * The best play instead.
 */
best_line: Array<string>,
/**
 * The winning chances lost.
 */
loss: number,
/**
 * The verdict, if the move is bad.
 */
mark: Mark | null,
/**
 * What is proved about it.
 */
findings: Array<FindingReport>, };

export type RunResult = { variant: string, id: string, solved: number, };

export type Save = { tree: SentTree,
/**
 * The game to replace.
 */
id?: number | null,
/**
 * That game is replaced only if it still has this revision.
 */
revision?: string | null,
/**
 * The name of the file that a new game came from.
 */
file?: string | null, };

/**
 * What came of saving.
 */
export type Saved = { "verdict": "stored" } & Kept | { "verdict": "held" } & Kept | { "verdict": "changed" } | { "verdict": "gone" };

/**
 * How good a position is for the first player.
 */
export type Score = { centipawns: number | null,
/**
 * The plies to a forced end; negative if the second player wins.
 */
mate: number | null,
/**
 * From 0 to 1.
 */
chances: number, };

/**
 * How good a position is.
 */
export type ScoreReport = { "cp": number } | { "mate": number };

export type ScoredLine = { score: Score, moves: Array<Move>, };

export type SentMove = string | { move: string, };

export type SentNode = { parent?: number | null, move?: SentMove | null, comment?: string | null, extra?: Extra | null, review?: SentReview | null, };

/**
 * A review, or just its `kept`.
 */
export type SentReview = string | { kept: string | null, };

/**
 * A tree that comes back from the page.
 */
export type SentTree = { variant: string, start: string, headers?: Array<[string, string]> | null, players?: Array<string | null> | null,
/**
 * It ends the main line, unless an `extra` has an ending.
 */
result?: Result | null, nodes: Array<SentNode>, };

export type Session = { version: string, owner: boolean,
/**
 * Whether other computers can reach the host.
 */
shared: boolean,
/**
 * What a link for a friend starts with.
 */
origin: string,
/**
 * What this visitor can do here.
 */
can: Array<Ability>, };

export type SetId = { id: string, };

export type SetList = {
/**
 * By name.
 */
sets: Array<ListedSet>, };

export type SetName = { name: string, };

export type SetProblem = { variant: string, position: string, solution: Array<Move>,
/**
 * Empty if the record does not say.
 */
title: string, composer: string, solved: boolean, };

/**
 * The puzzles of one theme. Mates are shelved by their length too.
 */
export type Shelf = { theme: Theme, plies?: number | null, };

export type Side = "first" | "second";

export type Skipped = {
/**
 * The games whose tasks have failed, or have brought nothing.
 */
skipped: Array<number>, };

export type SolutionBranch = {
/**
 * `defence`, `try`, or the kind of a check that mates too.
 */
kind: string,
/**
 * The variation that it leaves; null for the book's line.
 */
parent: number | null,
/**
 * How many moves lead to it from the position.
 */
ply: number, moves: Array<Move>, };

export type Solved = { verdict: MateVerdict, moves: Array<Move>,
/**
 * Whether no mate is shorter.
 */
shortest: boolean, };

/**
 * What a game between the user and our own engine means for the rating.
 */
export type Stake = { "rated": {
/**
 * Tells this game from every other, in any library.
 */
id: string,
/**
 * The engine's rating.
 */
opponent: number, } } | { "unrated": Unrated };

/**
 * The user's rating in puzzles, and what one puzzle means for it.
 */
export type Standing = { rating: number, provisional: boolean,
/**
 * What the first try did to the rating, if it was rated.
 */
change: number | null, solved: boolean, };

/**
 * A move of a stored game.
 */
export type StoredMove = { game: number,
/**
 * From 1.
 */
ply: number, };

/**
 * An opening or family that the engine can be asked to play.
 */
export type Style = { name: Name,
/**
 * Whether it arises only if the opponent goes along.
 */
needsPartner: boolean, };

/**
 * A game in a list.
 */
export type Summary = {
/**
 * `null` for a game being played that is not in the library yet.
 */
id: number | null, variant: string, players: Array<string>, date: string | null, plies: number, result: Result | null,
/**
 * Each side's opening and castle, as far as it has them. Only the library tells these.
 */
openings: Array<Array<Name>>, };

export type TableList = {
/**
 * The unfinished games, newest first.
 */
tables: Array<ListedTable>, };

/**
 * What a table sends: the state on connecting and after every change, and answers to the one who asked.
 */
export type TableMessage = { "type": "state" } & GameState | { "type": "hint", move: Move, } | { "type": "declined", what: Offer, } | { "type": "withdrawn", what: Offer, } | { "type": "record", tree: Tree, } | { "type": "view", ply: number, view: View, } | { "type": "error", error: Fault, };

/**
 * What the page sends. One that needs consent offers it to a friend, or accepts the friend's offer;
 * otherwise it happens at once, unless an engine declines.
 */
export type TableRequest = { "type": "move", move: string,
/**
 * The number of moves that the page has, so that a move sent twice is played once.
 */
ply: number, } | { "type": "draw" } | { "type": "takeback" } | { "type": "impasse" } | { "type": "rematch" } | { "type": "decline" } | { "type": "resign" } | { "type": "declare" } | { "type": "hint" } | { "type": "join",
/**
 * It may be blank.
 */
name: string, } | { "type": "pause" } | { "type": "resume" } | { "type": "record" } | { "type": "name",
/**
 * For this seat's player.
 */
name: string, } | { "type": "view",
/**
 * Asks for the board after this many moves.
 */
ply: number, };

/**
 * What opens the owner's seat at a table.
 */
export type TableToken = { token: string, };

export type Taken = { square: string, piece: string, };

/**
 * A clock's terms in milliseconds.
 */
export type Terms = { main: number, byoyomi: number, increment: number, };

/**
 * What a puzzle is about.
 */
export type Theme = "mate" | "hanging-piece" | "exchange" | "field-of-fire" | "strike-over-friend" | "breakthrough" | "fork" | "pin" | "skewer" | "discovered-attack" | "trapped-piece" | "pawn-tesuji" | "combination" | "sacrifice" | "defence" | "brinkmate";

export type Threat = {
/**
 * The opponent's mate if the side to move passed. It is empty if none is found, and in check.
 */
line: Array<Move>, };

export type TimedRun = { id: string,
/**
 * From the easiest.
 */
puzzles: Array<PosedPuzzle>, };

export type Today = {
/**
 * The days since 1970, by the player's calendar.
 */
today: number, };

export type Training = { shelves: Array<FilledShelf>, rating: number, provisional: boolean,
/**
 * The most puzzles solved in a timed run.
 */
bestRun: number | null, };

export type Tree = { variant: string,
/**
 * The bare text of a position.
 */
start: string,
/**
 * How many plies came before it.
 */
ply: number, headers: Array<[string, string]>, players: Array<string>, result: Result | null,
/**
 * The root comes first and a parent before its children, of which the first is the main line.
 */
nodes: Array<TreeNode>,
/**
 * The library's game that is the same as this.
 */
kept?: Kept, };

export type TreeNode = { parent: number | null, move: Move | null, comment: string, extra: Extra, review?: Reviewed, };

/**
 * The verdict on a try.
 */
export type TryVerdict = { good: boolean,
/**
 * `null` for the answer and for the mistake itself, which take no search.
 */
review: Reviewed | null, };

/**
 * A whole solution.
 */
export type Unfolded = { verdict: MateVerdict,
/**
 * The line that a book prints.
 */
moves: Array<Move>,
/**
 * Whether no such line is shorter.
 */
shortest: boolean,
/**
 * Each after the one that it leaves.
 */
variations: Array<SolutionBranch>,
/**
 * Whether no variation is left out.
 */
complete: boolean, };

/**
 * Why a game is not rated.
 */
export type Unrated = "start" | "move-limit" | "coach" | "hint" | "takeback" | "short";

export type Variant = { id: string, title: string, description: string, width: number, height: number, checkered: boolean, promotionRanks: number, notation: NotationName,
/**
 * Rows from the top; `null` where the board has no square.
 */
squares: Array<Array<string | null>>, columns: Array<string>, rows: Array<string>, sideNames: Array<string>, start: string, handOrder: Array<string>, handicaps: Array<Handicap>, enteringKing: boolean, pieces: Array<PieceKind>,
/**
 * The signs on its cards.
 */
marks: Array<string>,
/**
 * The record formats that can hold this game.
 */
formats: Array<string>,
/**
 * The engine's styles beside `none` and `varied`. Without any, it has no repertoire.
 */
styles: Array<Style>, };

export type VariantId = { id: string, };

export type View = {
/**
 * The bare text of this position.
 */
position: string, ply: number, turn: Side,
/**
 * The royal pieces in check.
 */
check: Array<string>, last: Move | null,
/**
 * The legal moves; none once the board has ended the game.
 */
moves: Array<Move>,
/**
 * For every piece of both sides.
 */
reach: { [key in string]: Reach },
/**
 * The pieces of both sides that an enemy could take.
 */
threatened: Array<string>, result: Result | null,
/**
 * What declaring an entering king would give.
 */
declaration: Result | null,
/**
 * What counting an impasse would give.
 */
impasse: Result | null,
/**
 * Each side's openings and castles so far.
 */
names: Array<Named>,
/**
 * The piece on each square that has one.
 */
board: { [key in string]: string },
/**
 * How many of each kind a side holds.
 */
hands: Array<{ [key in string]: number }>, };

export type ViewQuery = {
/**
 * One more move, which a rule may refuse with `illegal-move`.
 */
move?: string | null, variant: string,
/**
 * Anything that `--position` takes, such as `startpos moves 7g7f` or a handicap's name.
 */
position: string, };

export type Way = "slide" | "shot" | "route";
