// The themes of puzzles.

/** @import { Theme } from "../net/types.js" */

import { lookUp } from "./index.js";

/** @type {Record<Theme, [string, string, string]>} */
export const THEMES = {
  mate: ["Mate", "詰み", "Мат"],
  "hanging-piece": ["Loose piece", "タダ取り", "Фигура без защиты"],
  exchange: ["Good exchange", "得な交換", "Выгодный размен"],
  "field-of-fire": ["Shot", "射撃", "Выстрел"],
  "strike-over-friend": ["Bomber's strike", "爆撃", "Удар самолёта"],
  breakthrough: ["Breakthrough", "突破", "Прорыв"],
  fork: ["Fork", "両取り", "Вилка"],
  pin: ["Pin", "動けない駒", "Связка"],
  skewer: ["Skewer", "串刺し", "Сквозной удар"],
  "discovered-attack": ["Discovered attack", "開き攻撃", "Вскрытое нападение"],
  "trapped-piece": ["Trapped piece", "駒の捕獲", "Ловля фигуры"],
  "pawn-tesuji": ["Pawn tesuji", "歩の手筋", "Пешечные тэсудзи"],
  combination: ["Combination", "手順の組み合わせ", "Комбинация"],
  sacrifice: ["Sacrifice", "捨て駒", "Жертва"],
  defence: ["Only defence", "唯一の受け", "Единственная защита"],
  brinkmate: ["Brinkmate", "必至", "Хисси"],
};

/** @type {Record<Theme, [string, string, string]>} */
const MEANINGS = {
  mate: [
    "check follows check until there is no way out.",
    "王手の連続で逃げ場をなくします。",
    "шах за шахом, пока не останется выхода.",
  ],
  "hanging-piece": ["it can be taken at no cost.", "何も渡さずに駒を取れます。", "её можно взять даром."],
  exchange: [
    "when all the captures are over, you have the better of them.",
    "取り合いが終わると駒得になります。",
    "после всех взятий вы в выигрыше.",
  ],
  "field-of-fire": [
    "the shooter stays where it is, so a guard cannot take back.",
    "撃った駒は動かないので、取り返されません。",
    "стрелок остаётся на месте, и взять его в ответ нельзя.",
  ],
  "strike-over-friend": [
    "it flies over a piece of its own side.",
    "味方の駒を飛び越えて取ります。",
    "он бьёт через свою фигуру.",
  ],
  breakthrough: [
    "a soldier reaches the far rank and takes a piece along.",
    "歩兵が最奥の段に着き、敵の駒を道連れにします。",
    "боец доходит до последнего ряда и уводит с собой фигуру.",
  ],
  fork: [
    "one piece attacks two, and only one can be saved.",
    "2枚を同時に狙えば、片方しか逃げられません。",
    "одна фигура нападает на две, а спасти можно лишь одну.",
  ],
  pin: [
    "a piece shields a better one, and dare not move.",
    "大事な駒の盾になっている駒は動けません。",
    "фигура прикрывает более ценную и не может уйти.",
  ],
  skewer: [
    "the piece in front steps aside, and the one behind falls.",
    "手前の駒が逃げると、奥の駒が取れます。",
    "передняя фигура уходит, и гибнет стоящая за ней.",
  ],
  "discovered-attack": [
    "one piece moves, and opens a line for another.",
    "駒が動いて、後ろの駒の利きが通ります。",
    "одна фигура уходит и открывает линию другой.",
  ],
  "trapped-piece": [
    "it is attacked, and has no safe square.",
    "狙われた駒に逃げ場がありません。",
    "она под ударом, а безопасных полей нет.",
  ],
  "pawn-tesuji": [
    "the cheapest piece does the work.",
    "いちばん安い駒が働きます。",
    "всё решает самая дешёвая фигура.",
  ],
  combination: ["the capture has to be prepared.", "駒を取る前に準備の手が入ります。", "взятие нужно подготовить."],
  sacrifice: [
    "a piece is given up for something better.",
    "駒を捨てて、それ以上のものを得ます。",
    "фигуру отдают ради большего.",
  ],
  defence: ["every other move loses.", "ほかの手はすべて負けになります。", "все остальные ходы проигрывают."],
  brinkmate: [
    "a threat of mate that nothing can meet.",
    "受けのない詰めろです。",
    "угроза мата, от которой нет защиты.",
  ],
};

/** @type {(theme: Theme) => string} */
export const themeName = (theme) => lookUp(THEMES, theme) ?? theme;

/** @type {(theme: Theme) => string} */
export const themeText = (theme) => lookUp(MEANINGS, theme) ?? "";
