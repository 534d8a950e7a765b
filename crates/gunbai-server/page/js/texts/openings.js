/**
 * The words around openings and castles. Their names come from the app.
 * @satisfies {import("./index.js").Translations}
 */
export const OPENINGS = {
  engineOpening: ["Opening style", "エンジンの戦法", "Дебют движка"],
  "style-varied": ["Varied", "おまかせ", "Разные"],
  "style-none": ["No plan", "定跡なし", "Без плана"],
  needsPartner: ["{name} (if you go along)", "{name}（相手が応じた場合）", "{name} (если вы пойдёте на это)"],
  openingOrCastle: ["Opening or castle", "戦法・囲い", "Дебют или крепость"],
  anyOpening: ["Any", "すべて", "Любые"],
  "names-family": ["Families", "戦型", "Семейства"],
  "names-opening": ["Openings", "戦法", "Дебюты"],
  "names-castle": ["Castles", "囲い", "Крепости"],
  playedAs: ["Side", "手番", "Сторона"],
  eitherSide: ["Either", "どちらでも", "Любая"],
  "as-first": ["First", "先手", "Первая"],
  "as-second": ["Second", "後手", "Вторая"],
  fromRepertoire: [
    "The library has no game from here. The engine's own repertoire goes on:",
    "この局面の棋譜はありません。エンジンのレパートリーでは次のように進みます。",
    "В библиотеке нет партий с этой позицией. Репертуар движка продолжает так:",
  ],
};
