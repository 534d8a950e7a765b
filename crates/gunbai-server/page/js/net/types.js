// The shapes that the server sends. docs/server.md describes their fields.

/** @typedef {"first" | "second"} Side */
/** @typedef {{winner: Side | null, reason: string}} Result */
/** @typedef {{code: string, message: string, rule?: string, marks?: string[], faults?: string[]}} Fault */

/**
 * @typedef {object} PieceKind
 * @property {string} kind
 * @property {string} name
 * @property {string} kanji
 * @property {string | null} promotesTo
 * @property {string | null} promotedFrom
 * @property {boolean} royal
 */

/**
 * @typedef {object} Variant
 * @property {string} id
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {boolean} checkered
 * @property {number} promotionRanks
 * @property {"sfen" | "fen"} notation
 * @property {(string | null)[][]} squares
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {[string, string]} sideNames
 * @property {string} start
 * @property {string[]} handOrder
 * @property {{name: string, japanese: string, position: string}[]} handicaps
 * @property {boolean} enteringKing
 * @property {PieceKind[]} pieces
 * @property {string[]} formats
 * @property {string[]} [marks]
 */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {string} western
 * @property {string} japanese
 * @property {Side} side
 * @property {string} piece
 * @property {string | null} from
 * @property {string | null} via
 * @property {string} to
 * @property {string | null} victim
 * @property {string | null} drop
 * @property {string | null} becomes
 * @property {boolean} promotes
 * @property {boolean} shot
 * @property {boolean} breakthrough
 * @property {{square: string, piece: string}[]} takes
 * @property {boolean} check
 */

/** @typedef {{board: Record<string, string>, hands: Record<string, number>[]}} Placement */

/**
 * @typedef {object} View
 * @property {string} position
 * @property {number} ply
 * @property {Side} turn
 * @property {Placement["board"]} board
 * @property {Placement["hands"]} hands
 * @property {string[]} check
 * @property {Move | null} last
 * @property {Move[]} moves
 * @property {Record<string, {moves: string[], captures: string[], shots: string[]}>} reach
 * @property {string[]} threatened
 * @property {Result | null} result
 * @property {Result | null} declaration
 * @property {Result | null} impasse
 */

/**
 * @typedef {object} Tree
 * @property {string} variant
 * @property {string} start
 * @property {[string, string][]} headers
 * @property {string[]} players
 * @property {Result | null} result
 * @property {{parent: number | null, move: Move | null, comment: string, extra?: unknown}[]} nodes
 */

/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} variant
 * @property {string[]} players
 * @property {string | null} date
 * @property {number} plies
 * @property {Result | null} result
 */

/**
 * @typedef {object} Menu
 * @property {{id: string, title: string, file: boolean}[]} variants
 * @property {{file: string, message: string}[]} faults
 * @property {{id: string | number, name: string}[]} engines
 */

/** @typedef {{kind: "human" | "friend" | "engine", name: string | null, level: number | null, present: boolean}} Player */

/**
 * @typedef {object} ClockState
 * @property {number} main
 * @property {number} byoyomi
 * @property {number} increment
 * @property {number[]} remaining
 * @property {Side | null} running
 * @property {number} elapsed
 */

/**
 * @typedef {object} GameState
 * @property {number | null} id
 * @property {Variant} [variant]
 * @property {string} [start]
 * @property {number} keep
 * @property {Move[]} moves
 * @property {View} view
 * @property {Side[]} you
 * @property {Player[]} players
 * @property {boolean} waiting
 * @property {ClockState | null} clock
 * @property {{what: "draw" | "takeback" | "impasse" | "rematch", by: Side} | null} offer
 * @property {string[]} can
 * @property {{friend: string | null, spectator: string}} [links]
 */

/** @typedef {{centipawns: number | null, mate: number | null, chances: number}} Score */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Mark */
/** @typedef {{ply: number, before: Score, after: Score, mark: Mark | null, best: Move[]}} Reviewed */

export {};
