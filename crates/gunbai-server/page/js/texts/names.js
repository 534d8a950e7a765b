// Translations of the English names that the app sends. A name that is not here shows as it came.

/**
 * Games, by their title in lower case.
 * @satisfies {import("./index.js").Translations}
 */
export const GAMES = {
  shogi: ["Shogi", "将棋", "Сёги"],
  "chess-battle": ["Chess-Battle", "チェスバトル", "Шах-бой"],
  shakhboi: ["Shakhboi", "シャフボイ", "Шах-бой (онлайн-правила)"],
  "chu shogi": ["Chu Shogi", "中将棋", "Тю-сёги"],
  minishogi: ["Minishogi", "5五将棋", "Мини-сёги"],
  "kyoto shogi": ["Kyoto Shogi", "京都将棋", "Киото-сёги"],
  "dobutsu shogi": ["Dobutsu Shogi", "どうぶつしょうぎ", "Добуцу-сёги"],
  "judkins shogi": ["Judkins Shogi", "ジャドケンス将棋", "Сёги Джадкинса"],
  "goro goro shogi": ["Gorogoro Shogi", "ごろごろ将棋", "Горогоро-сёги"],
};

/**
 * Sides, in lower case.
 * @satisfies {import("./index.js").Translations}
 */
export const SIDE_NAMES = {
  sente: ["Sente", "先手", "Сэнтэ"],
  gote: ["Gote", "後手", "Готэ"],
  red: ["Red", "赤", "Красные"],
  white: ["White", "白", "Белые"],
  black: ["Black", "黒", "Чёрные"],
};

/**
 * Handicaps.
 * @satisfies {import("./index.js").Translations}
 */
export const HANDICAPS = {
  lance: ["Lance", "香落ち", "Стрелка"],
  "right-lance": ["Right lance", "右香落ち", "Правая стрелка"],
  bishop: ["Bishop", "角落ち", "Слон"],
  rook: ["Rook", "飛車落ち", "Ладья"],
  "rook-and-lance": ["Rook and lance", "飛香落ち", "Ладья и стрелка"],
  "two-pieces": ["Two pieces", "二枚落ち", "Две фигуры"],
  "three-pieces": ["Three pieces", "三枚落ち", "Три фигуры"],
  "four-pieces": ["Four pieces", "四枚落ち", "Четыре фигуры"],
  "five-pieces": ["Five pieces", "五枚落ち", "Пять фигур"],
  "left-five-pieces": ["Five pieces, left", "左五枚落ち", "Пять фигур, слева"],
  "six-pieces": ["Six pieces", "六枚落ち", "Шесть фигур"],
  "left-seven-pieces": ["Seven pieces, left", "左七枚落ち", "Семь фигур, слева"],
  "right-seven-pieces": ["Seven pieces, right", "右七枚落ち", "Семь фигур, справа"],
  "eight-pieces": ["Eight pieces", "八枚落ち", "Восемь фигур"],
  "ten-pieces": ["Ten pieces", "十枚落ち", "Десять фигур"],
};

/**
 * A record's headers.
 * @satisfies {import("./index.js").Translations}
 */
export const HEADERS = {
  Event: ["Event", "棋戦", "Турнир"],
  Site: ["Site", "場所", "Место"],
  Start: ["Date", "開始日時", "Дата"],
  End: ["End", "終了日時", "Окончание"],
  TimeControl: ["Time control", "持ち時間", "Контроль времени"],
  Opening: ["Opening", "戦型", "Дебют"],
  Title: ["Title", "表題", "Заголовок"],
  Note: ["Note", "備考", "Примечание"],
  FirstTime: ["First player's time", "先手持ち時間", "Время первого игрока"],
  SecondTime: ["Second player's time", "後手持ち時間", "Время второго игрока"],
  MoveLimit: ["Move limit", "最大手数", "Лимит ходов"],
  EnteringKing: ["Entering king", "持将棋", "Вход короля"],
};

/**
 * Pieces.
 * @satisfies {import("./index.js").Translations}
 */
export const PIECES = {
  pawn: ["pawn", "歩兵", "пешка"],
  lance: ["lance", "香車", "стрелка"],
  knight: ["knight", "桂馬", "конь"],
  silver: ["silver", "銀将", "серебро"],
  gold: ["gold", "金将", "золото"],
  bishop: ["bishop", "角行", "слон"],
  rook: ["rook", "飛車", "ладья"],
  king: ["king", "玉将", "король"],
  tokin: ["tokin", "と金", "токин"],
  "promoted lance": ["promoted lance", "成香", "превращённая стрелка"],
  "promoted knight": ["promoted knight", "成桂", "превращённый конь"],
  "promoted silver": ["promoted silver", "成銀", "превращённое серебро"],
  horse: ["horse", "竜馬", "лошадь"],
  dragon: ["dragon", "竜王", "дракон"],

  headquarters: ["headquarters", "司令部", "штаб"],
  bomber: ["bomber", "爆撃機", "самолёт"],
  tank: ["tank", "戦車", "танк"],
  gun: ["gun", "大砲", "пушка"],
  "machine-gun": ["machine-gun", "機関銃", "пулемёт"],
  cavalry: ["cavalry", "騎兵", "конница"],
  soldier: ["soldier", "歩兵", "боец"],

  "go-between": ["go-between", "仲人", "посредник"],
  copper: ["copper", "銅将", "медь"],
  leopard: ["leopard", "猛豹", "леопард"],
  tiger: ["tiger", "盲虎", "тигр"],
  elephant: ["elephant", "象", "элефант"],
  chariot: ["chariot", "反車", "колесница"],
  "side mover": ["side mover", "横行", "горизонтальный ходок"],
  "vertical mover": ["vertical mover", "竪行", "вертикальный ходок"],
  kirin: ["kirin", "麒麟", "кирин"],
  phoenix: ["phoenix", "鳳凰", "феникс"],
  queen: ["queen", "奔王", "ферзь"],
  lion: ["lion", "獅子", "лев"],
  prince: ["prince", "太子", "принц"],
  "white horse": ["white horse", "白駒", "белая лошадь"],
  whale: ["whale", "鯨鯢", "кит"],
  stag: ["stag", "飛鹿", "летящий олень"],
  boar: ["boar", "奔猪", "вольный вепрь"],
  ox: ["ox", "飛牛", "летящий бык"],
  falcon: ["falcon", "角鷹", "рогатый сокол"],
  eagle: ["eagle", "飛鷲", "парящий орёл"],
  giraffe: ["giraffe", "きりん", "жираф"],
  chick: ["chick", "ひよこ", "цыплёнок"],
  hen: ["hen", "にわとり", "курица"],
};
