// Why a move was bad, by the kind of a review's finding. `{n}` is the length of a mate.

/** @import { FindingReport, FindingKind, Variant } from "../net/types.js" */

import { lookUp } from "./index.js";
import { mateLength } from "./phrases.js";

/** @type {Record<FindingKind, [string, string, string]>} */
export const FINDINGS = {
  "missed-mate": ["It misses a mate in {n}.", "{n}手詰を逃しました。", "Упущен мат в {n} {n|ход|хода|ходов}."],
  "slower-mate": ["There was a mate in {n}.", "{n}手詰がありました。", "Был мат в {n} {n|ход|хода|ходов}."],
  "allowed-mate": ["It allows a mate in {n}.", "{n}手詰を許します。", "Допущен мат в {n} {n|ход|хода|ходов}."],
  "ignored-threat": ["Mate was already threatened.", "詰めろがかかっていました。", "Мат уже грозил."],
  "allowed-threat": ["It allows a threat of mate.", "詰めろを許します。", "Допущена угроза мата."],
  "missed-threat": [
    "It misses a threat of mate.",
    "詰めろをかける手を逃しました。",
    "Упущена возможность создать угрозу мата.",
  ],
  "hanging-piece": ["It leaves a piece to be taken.", "駒を取られます。", "Фигура осталась под боем."],
  "losing-exchange": ["It starts a losing exchange.", "駒損になる交換です。", "Размен невыгоден."],
  fork: ["It allows a fork.", "両取りを許します。", "Допущена вилка."],
  pin: ["It loses a piece to a pin.", "動けない駒を取られます。", "Фигура теряется из-за связки."],
  skewer: ["It allows a skewer.", "串刺しを許します。", "Допущен сквозной удар."],
  "discovered-attack": ["It allows a discovered attack.", "開き攻撃を許します。", "Допущено вскрытое нападение."],
  "trapped-piece": ["It lets a piece be trapped.", "駒が捕まります。", "Фигура попадает в ловушку."],
  "field-of-fire": ["It steps into a field of fire.", "敵の射線に入っています。", "Фигура встала под обстрел."],
  "strike-over-friend": [
    "The bomber strikes over its own piece.",
    "爆撃機が味方の駒を越えて攻撃します。",
    "Самолёт бьёт через свою фигуру.",
  ],
  "allowed-breakthrough": ["It allows a breakthrough.", "突破を許します。", "Допущен прорыв."],
  "material-loss": ["It loses material.", "駒損になります。", "Теряется материал."],
  "allowed-promotion": ["It lets a piece promote.", "成り込みを許します。", "Допущено превращение."],
  "allowed-drop": ["It allows a drop into the camp.", "打ち込みを許します。", "Допущен сброс в лагерь."],
  "missed-drop": ["It misses a drop into the camp.", "打ち込む手を逃しました。", "Упущен сброс в лагерь."],
  "allowed-attack": ["It allows an attack on the king.", "玉への攻めを許します。", "Допущена атака на короля."],
  "missed-attack": ["It misses an attack on the king.", "玉に迫る手を逃しました。", "Упущена атака на короля."],
  "missed-capture": ["It misses a capture.", "駒を取る手を逃しました。", "Упущено взятие."],
  "missed-fork": ["It misses a fork.", "両取りを逃しました。", "Упущена вилка."],
  "missed-gain": ["It misses a gain of material.", "駒得する手を逃しました。", "Упущен выигрыш материала."],
  "missed-promotion": ["It misses a promotion.", "成り込む手を逃しました。", "Упущено превращение."],
  "turning-point": ["This was the turning point.", "この手が敗着です。", "Это переломный момент партии."],
  "only-move": ["The only good move.", "この一手です。", "Единственный хороший ход."],
};

/** @type {(finding: FindingReport, variant: Variant) => string} */
export function findingText({ kind, text, moves }, variant) {
  // The evidence of an allowed mate begins with the move that allowed it.
  const plies = moves.length - (kind === "allowed-mate" ? 1 : 0);
  return lookUp(FINDINGS, kind, { n: mateLength(variant, plies) }) ?? text;
}
