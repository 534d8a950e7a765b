// Words for the codes that the app sends.

/**
 * Why a move is refused, by the rule's code.
 * @satisfies {import("./index.js").Translations}
 */
export const RULES = {
  "game-over": ["The game has ended", "対局は終わっています", "Партия окончена"],
  "off-board": ["That leaves the board", "盤の外は通れません", "Нельзя выходить за край доски"],
  "no-piece": ["No piece stands there", "そこに駒はありません", "Там нет фигуры"],
  "wrong-side": ["That piece is your opponent's", "それは相手の駒です", "Это фигура соперника"],
  unreachable: ["This piece does not move that way", "その駒はそこへ動けません", "Эта фигура так не ходит"],
  blocked: ["Another piece is in the way", "途中に駒があります", "На пути стоит другая фигура"],
  "own-piece": ["Your own piece stands there", "そこには自分の駒があります", "Там стоит ваша фигура"],
  "cannot-capture": ["This piece does not capture that way", "その動きでは駒を取れません", "Эта фигура так не бьёт"],
  immune: ["This piece cannot take that one", "その駒ではこの駒を取れません", "Эта фигура не может взять такую"],
  "leaves-check": ["You would be in check", "王手がかかった状態になります", "Вы окажетесь под шахом"],
  "cannot-promote": ["This move cannot promote", "この手では成れません", "Этим ходом превратиться нельзя"],
  "must-promote": [
    "The piece must promote, or it could never move",
    "行き所がなくなるため、成る必要があります",
    "Нужно превращение, иначе фигура не сможет ходить",
  ],
  "not-in-hand": ["That piece is not in your hand", "その持ち駒はありません", "Такой фигуры в руке нет"],
  "drop-occupied": [
    "A drop needs an empty square",
    "駒は空いているマスにしか打てません",
    "Сбрасывать можно только на пустое поле",
  ],
  "dead-drop": [
    "The piece could never move from there",
    "行き所のない駒は打てません",
    "Оттуда фигура не сможет ходить",
  ],
  "doubled-pawn": [
    "You already have a pawn on that file",
    "二歩です。同じ筋に歩があります",
    "На этой вертикали уже есть ваша пешка",
  ],
  "pawn-drop-mate": ["A dropped pawn may not give mate", "打ち歩詰めは反則です", "Нельзя ставить мат сбросом пешки"],
  "victim-needed": [
    "A breakthrough must remove a piece",
    "突破では道連れにする駒を選びます",
    "При прорыве нужно снять фигуру соперника",
  ],
  "bad-victim": ["That piece cannot be removed", "その駒は道連れにできません", "Эту фигуру снять нельзя"],
  "breakthrough-attacked": [
    "No breakthrough from a square under attack",
    "敵の利きがあるマスからは突破できません",
    "С атакованного поля прорыв невозможен",
  ],
  "protected-lion": [
    "A lion may not take a protected lion from afar",
    "足のある獅子を、離れた獅子で取ることはできません",
    "Лев не может издали взять защищённого льва",
  ],
  "counter-strike": [
    "A lion may not be taken straight after a lion was",
    "先獅子です。直後に獅子を取り返せません",
    "Нельзя брать льва сразу после взятия льва",
  ],
};

/**
 * Why a game ended.
 * @satisfies {import("./index.js").Translations}
 */
export const REASONS = {
  checkmate: ["Checkmate", "詰み", "Мат"],
  "no-moves": ["No legal move", "指せる手なし", "Нет ходов"],
  stalemate: ["Stalemate", "ステイルメイト", "Пат"],
  repetition: ["Repetition", "千日手", "Повторение позиции"],
  "perpetual-check": ["Perpetual check", "連続王手の千日手", "Вечный шах"],
  "move-limit": ["Move limit", "最大手数", "Лимит ходов"],
  "no-progress": ["Too long without a capture", "駒取りのない手が続いたため", "Слишком долго без взятий"],
  "bare-kings": ["Only the royal pieces are left", "双方とも玉のみ", "Остались только главные фигуры"],
  "bare-king": ["Bare king", "駒枯れ", "Одинокий король"],
  "king-captured": ["King captured", "玉を取った", "Король взят"],
  "no-soldiers": ["No soldiers left", "歩兵の全滅", "Не осталось бойцов"],
  try: ["The king reached its goal", "トライ", "Король дошёл до цели"],
  declaration: ["Entering king", "入玉宣言", "Вход короля"],
  "false-declaration": ["False declaration", "入玉宣言の失敗", "Неверное объявление"],
  impasse: ["Impasse", "持将棋", "Подсчёт очков"],
  resignation: ["Resignation", "投了", "Сдача"],
  timeout: ["Time ran out", "時間切れ", "Время вышло"],
  "illegal-move": ["Illegal move", "反則", "Невозможный ход"],
  agreement: ["By agreement", "合意", "По соглашению"],
  forfeit: ["Forfeit", "不戦", "Техническое поражение"],
};

/**
 * Why a request failed, by the error's code.
 * @satisfies {import("./index.js").Translations}
 */
export const FAULTS = {
  offline: [
    "Gunbai does not answer. Is it still running?",
    "Gunbai に接続できません。起動していますか？",
    "Gunbai не отвечает. Он ещё запущен?",
  ],
  "bad-request": ["That cannot be done.", "その操作はできません。", "Это невозможно."],
  "illegal-move": ["That move is illegal.", "その手は指せません。", "Так ходить нельзя."],
  "bad-position": ["That is not a playable position.", "局面が正しくありません。", "Из такой позиции играть нельзя."],
  "bad-record": ["That record could not be read.", "棋譜を読み込めません。", "Не удалось прочитать запись партии."],
  forbidden: [
    "This link does not allow that.",
    "このリンクではその操作はできません。",
    "Эта ссылка не даёт такого права.",
  ],
  "not-found": ["Nothing was found there.", "見つかりません。", "Ничего не найдено."],
  "too-large": ["That is too large.", "大きすぎます。", "Слишком большой размер."],
  "too-fast": ["Too many messages at once.", "操作が速すぎます。", "Слишком много сообщений сразу."],
  "too-many-games": ["Too many games are open.", "対局の数が上限に達しています。", "Открыто слишком много партий."],
  busy: [
    "Gunbai is busy. Try again in a moment.",
    "混み合っています。少し待ってからお試しください。",
    "Gunbai занят. Попробуйте чуть позже.",
  ],
  "not-now": ["That cannot be done now.", "今はその操作はできません。", "Сейчас это невозможно."],
  engine: ["The engine failed.", "エンジンでエラーが起きました。", "Сбой движка."],
  storage: [
    "The library could not be read or written.",
    "棋譜庫を読み書きできません。",
    "Не удалось прочитать или записать архив.",
  ],
};
