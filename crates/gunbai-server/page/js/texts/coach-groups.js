// The rows of the coach's charts, by the keys of their groups.

/** @type {import("./index.js").Translations} */
export const GROUP_NAMES = {
  opening: ["Opening", "序盤", "Дебют"],
  middlegame: ["Middlegame", "中盤", "Миттельшпиль"],
  endgame: ["Endgame", "終盤", "Эндшпиль"],

  "over-3-minutes": ["3 minutes or more", "3分以上", "От 3 минут"],
  "under-3-minutes": ["1 to 3 minutes", "1〜3分", "1–3 минуты"],
  "under-1-minute": ["15 to 60 seconds", "15〜60秒", "15–60 секунд"],
  "under-15-seconds": ["Under 15 seconds", "15秒未満", "Меньше 15 секунд"],

  "missed-mate": ["Mate missed", "詰み逃し", "Упущенный мат"],
  "allowed-mate": ["Mate allowed", "頓死", "Допущенный мат"],
  "ignored-threat": ["Threat of mate ignored", "詰めろの見落とし", "Незамеченная угроза мата"],
  "allowed-threat": ["Threat of mate allowed", "詰めろを許す", "Допущенная угроза мата"],
  "missed-threat": ["Threat of mate missed", "詰めろの逃し", "Упущенная угроза мата"],
  "hanging-piece": ["Piece left to be taken", "駒のタダ取られ", "Фигура под боем"],
  "losing-exchange": ["Losing exchange", "損な交換", "Невыгодный размен"],
  fork: ["Fork allowed", "両取りを許す", "Допущенная вилка"],
  pin: ["Piece lost to a pin", "動けない駒を取られる", "Связка"],
  skewer: ["Skewer allowed", "串刺しを許す", "Сквозной удар"],
  "discovered-attack": ["Discovered attack allowed", "開き攻撃を許す", "Вскрытое нападение"],
  "trapped-piece": ["Piece trapped", "駒が捕まる", "Фигура в ловушке"],
  "field-of-fire": ["Step into a field of fire", "射線に入る", "Ход под обстрел"],
  "strike-over-friend": ["Bomber's strike overlooked", "爆撃の見落とし", "Незамеченный удар самолёта"],
  "allowed-breakthrough": ["Breakthrough allowed", "突破を許す", "Допущенный прорыв"],
  "material-loss": ["Material lost", "駒損", "Потеря материала"],
  "allowed-promotion": ["Promotion let in", "成り込みを許す", "Допущенное превращение"],
  "allowed-drop": ["Drop into the camp allowed", "打ち込みを許す", "Допущенный сброс в лагерь"],
  "missed-drop": ["Drop into the camp missed", "打ち込みの逃し", "Упущенный сброс в лагерь"],
  "allowed-attack": ["Attack on the king allowed", "玉への攻めを許す", "Допущенная атака на короля"],
  "missed-attack": ["Attack on the king missed", "寄せの逃し", "Упущенная атака на короля"],
  "missed-capture": ["Capture missed", "駒の取り逃し", "Упущенное взятие"],
  "missed-fork": ["Fork missed", "両取りの逃し", "Упущенная вилка"],
  "missed-gain": ["Gain of material missed", "駒得の逃し", "Упущенный выигрыш материала"],
  "missed-promotion": ["Promotion missed", "成り込みの逃し", "Упущенное превращение"],
};
