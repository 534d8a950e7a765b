/**
 * The details of refusals and warnings. The app writes them in English, which is here the pattern that finds one;
 * the first that fits counts. `{n}` is a number, and `{why}` may be left out of a translation.
 * @type {[string, string, string][]}
 */
export const DETAILS = [
  // Where a fault is, and what kind it is
  ["line {n}: {cause}", "{n}行目: {cause}", "строка {n}: {cause}"],
  ["move {n}: {cause}", "{n}手目: {cause}", "ход {n}: {cause}"],
  ["malformed position: {cause}", "{cause}", "{cause}"],
  ["impossible position: {causes}", "{causes}", "{causes}"],
  ["`{text}` is not a move: {why}", "「{text}」は指し手として読めません", "«{text}» не читается как ход"],
  [
    "{text} is illegal: {why}; it is kept as the foul that ended the game",
    "{text} は反則手です。終局の反則として残しました",
    "ход {text} невозможен и сохранён как нарушение, окончившее партию",
  ],
  ["{text} is illegal: {why}", "{text} は指せない手です", "ход {text} невозможен"],
  [
    "{text} is ambiguous: it could be {why}",
    "{text} に当てはまる手が複数あります",
    "под запись {text} подходит несколько ходов",
  ],
  // Positions
  ["the text is empty", "何も書かれていません", "текст пуст"],
  [
    "the side to move is `{a}` or `{b}`, not `{text}`",
    "手番は「{text}」ではなく {a} か {b} で書きます",
    "очередь хода обозначают {a} или {b}, а не «{text}»",
  ],
  [
    "the side to move, `{a}` or `{b}`, is missing",
    "手番（{a} か {b}）がありません",
    "не указана очередь хода: {a} или {b}",
  ],
  [
    "`{text}` follows the move number; a list of moves begins with `moves`",
    "「{text}」の前に moves が必要です",
    "перед «{text}» нужно слово moves",
  ],
  [
    "`{text}` follows `startpos`; a list of moves begins with `moves`",
    "「{text}」の前に moves が必要です",
    "перед «{text}» нужно слово moves",
  ],
  [
    "a {game} board has {n} ranks, but `{text}` has {a}",
    "{game}の盤は{n}段ですが、「{text}」は{a}段です",
    "{game}: горизонталей должно быть {n}, а в «{text}» их {a}",
  ],
  [
    "`{text}` has {n} ranks, as no known game has",
    "「{text}」は{n}段で、該当するゲームがありません",
    "в «{text}» горизонталей: {n}; такой игры нет",
  ],
  ["rank {a} has more than {n} squares", "{a}段目のマスが{n}を超えています", "на горизонтали {a} полей больше {n}"],
  [
    "rank {a} has {b} squares, not {n}",
    "{a}段目のマスは{n}のはずが{b}です",
    "на горизонтали {a} полей {b}, а нужно {n}",
  ],
  ["{game} has no piece `{text}`", "{game}に「{text}」という駒はありません", "{game}: фигуры «{text}» нет"],
  [
    "{side}'s hand cannot hold a {piece}",
    "{side}は{piece}を持ち駒にできません",
    "{side}: фигура «{piece}» не может быть в руке",
  ],
  ["a hand cannot hold a {piece}", "{piece}は持ち駒にできません", "фигура «{piece}» не может быть в руке"],
  [
    "the count of the {piece} in hand is too large",
    "持ち駒の{piece}が多すぎます",
    "в руке слишком много фигур «{piece}»",
  ],
  [
    "there are {n} {piece}s, and shogi allows {a}",
    "{piece}が{n}枚あります（{a}枚まで）",
    "фигур «{piece}»: {n}, а можно не больше {a}",
  ],
  ["there are more than {n} of the {piece}", "{piece}が{n}枚を超えています", "фигур «{piece}» больше {n}"],
  ["{side} has {n} kings", "{side}の玉が{n}枚あります", "{side}: королей {n}"],
  ["{side} has no headquarters", "{side}に司令部がありません", "{side}: нет штаба"],
  ["{side} has {n} headquarters", "{side}の司令部が{n}個あります", "{side}: штабов {n}"],
  [
    "{side} has more than one royal piece, in a game won by checkmate",
    "{side}の玉が複数あります",
    "{side}: больше одной главной фигуры",
  ],
  [
    "{side} is in check from {why}, but {other} is to move",
    "{other}の手番なのに、{side}に王手がかかっています",
    "{side} под шахом, а ходит другая сторона ({other})",
  ],
  [
    "{side} is in check from {why}, but it is {other}'s move",
    "{other}の手番なのに、{side}に王手がかかっています",
    "{side} под шахом, а ходит другая сторона ({other})",
  ],
  [
    "{side} is in check, but it is not their turn",
    "手番でない{side}に王手がかかっています",
    "{side} под шахом, а ходит другая сторона",
  ],
  [
    "the {piece} on {a} stands on a missing square",
    "{a}の{piece}は盤の外にあります",
    "фигура «{piece}» стоит на {a}, а такого поля нет",
  ],
  ["{game} has no pieces in hand", "{game}に持ち駒はありません", "{game}: фигур в руке не бывает"],
  ["the game is already over: {why}", "すでに終局しています", "партия уже окончена"],
  ["the link is to a game of {game}, not of {why}", "これは{game}のリンクです", "это ссылка на другую игру: {game}"],
  // Records
  ["the file is empty", "ファイルが空です", "файл пуст"],
  ["the file is not UTF-8 text", "UTF-8 のテキストファイルではありません", "это не текст в UTF-8"],
  [
    "the file is larger than {n} MB, the limit for a record",
    "棋譜ファイルは{n} MB までです",
    "файл с записью не может быть больше {n} МБ",
  ],
  [
    "this is not a game record: no {why} was found in it",
    "棋譜ではありません。読める形式は KIF、KI2、CSA、JKF、BOD、PGN、PSN、SFEN、USI です",
    "это не запись партии; читаются KIF, KI2, CSA, JKF, BOD, PGN, PSN, SFEN и USI",
  ],
  [
    "the text was taken for {a}, but is too short to be sure{why}",
    "文字コードを {a} と推定しました。文字化けしているかもしれません",
    "кодировка определена как {a}, но текст слишком короток для уверенности",
  ],
  [
    "some bytes are not {a} text, and were replaced",
    "{a} として読めない部分を置き換えました",
    "байты не в кодировке {a} заменены",
  ],
  [
    "some bytes are not {a} text; name the file's encoding{why}",
    "{a} として読めない部分があります",
    "часть файла не в кодировке {a}",
  ],
  ["the file holds more than {n} games", "棋譜が{n}局を超えています", "в файле больше {n} партий"],
  [
    "skipped `{text}`, which is not in the form of a move",
    "指し手でない「{text}」を読み飛ばしました",
    "«{text}» пропущено: это не ход",
  ],
  [
    "skipped `{text}`, which is not a time",
    "消費時間でない「{text}」を読み飛ばしました",
    "«{text}» пропущено: это не время",
  ],
  ["{n} more warnings are not shown", "ほかに{n}件の警告があります", "не показано предупреждений: {n}"],
  ["the diagram has {a} rows, not {n}", "盤面図は{n}段のはずが{a}段です", "в диаграмме рядов {a}, а нужно {n}"],
  [
    "this row of the diagram has {a} squares, not {n}",
    "盤面図のこの段は{n}マスのはずが{a}マスです",
    "в этом ряду диаграммы полей {a}, а нужно {n}",
  ],
  ["the diagram has no piece at `{text}`", "盤面図の「{text}」は駒ではありません", "«{text}» в диаграмме не фигура"],
  ["`{text}` in the hand is not a piece", "持ち駒の「{text}」は駒ではありません", "«{text}» в руке не фигура"],
  [
    "手合割 `{text}` is not a start that we know, and no diagram is given",
    "手合割「{text}」は未対応で、盤面図もありません",
    "фора «{text}» неизвестна, а диаграммы нет",
  ],
  [
    "a variation cannot begin at move {n}: the line above it ends at move {a}",
    "手順は{a}手で終わるため、{n}手目からの変化は作れません",
    "вариант не может начаться с хода {n}: линия кончается ходом {a}",
  ],
  [
    "{text} comes after the end of the game, and is kept as a variation",
    "終局後の {text} は変化として残しました",
    "ход {text} после конца партии сохранён как вариант",
  ],
  [
    "move {n} comes again, and is kept as a variation",
    "重複する{n}手目は変化として残しました",
    "повторный ход {n} сохранён как вариант",
  ],
  ["move {n} has the number {a}", "{n}手目の番号が{a}になっています", "ход {n} идёт под номером {a}"],
  [
    "the ending `{text}` is read as an interruption",
    "終局「{text}」は中断として読みました",
    "окончание «{text}» прочитано как прерывание",
  ],
  ["a variation is never closed", "変化が閉じられていません", "вариант не закрыт"],
  ["the JSON is broken: {why}", "JSON が壊れています", "JSON повреждён"],
  [
    "this JSON is not JKF: it has no list of `moves`",
    "この JSON は JKF ではありません",
    "этот JSON не является записью JKF",
  ],
  [
    "the record has format version {n}, but this Gunbai reads only up to {why}",
    "棋譜の形式（バージョン{n}）が新しすぎます。Gunbai を更新してください",
    "формат записи (версия {n}) слишком новый; обновите Gunbai",
  ],
  [
    "the record's rules cannot be read: {cause}",
    "棋譜に含まれるルールを読めません: {cause}",
    "не удалось прочитать правила из записи: {cause}",
  ],
  ["record {n} has no solution", "{n}番目の棋譜に解答がありません", "в записи {n} нет решения"],
  // What an export loses
  [
    "{a} cannot hold a game of {game}; use {why}",
    "{a} では{game}の棋譜を保存できません",
    "формат {a} не подходит для игры «{game}»",
  ],
  [
    "{a} cannot hold the characters `{text}`, which Shift_JIS lacks; {b} keeps them",
    "{a} では「{text}」を保存できません。{b} なら保存できます",
    "формат {a} не хранит символы «{text}», а {b} хранит",
  ],
  [
    "{a} cannot hold moves; it shows the final position",
    "{a} には最終局面だけが保存されます",
    "формат {a} хранит только конечную позицию",
  ],
  ["{a} cannot hold {lost}", "{a} では{lost}を保存できません", "формат {a} не хранит: {lost}"],
  ["variations", "変化", "варианты"],
  ["comments", "コメント", "комментарии"],
  ["times", "消費時間", "время ходов"],
  ["fractions of a second", "1秒未満の時間", "доли секунды"],
  ["the start position's move number", "開始局面の手数", "номер начального хода"],
  // Backups and limits
  [
    "this is not a Gunbai backup, or its start is damaged",
    "Gunbai のバックアップではないか、先頭が壊れています",
    "это не резервная копия Gunbai, или её начало повреждено",
  ],
  [
    "the backup is damaged ({why}), and nothing was restored",
    "バックアップが壊れているため、何も復元していません",
    "резервная копия повреждена, ничего не восстановлено",
  ],
  [
    "a newer Gunbai wrote this backup ({why})",
    "新しい Gunbai で作られたバックアップです",
    "копия создана более новой версией Gunbai",
  ],
  ["game {n} was left out: {cause}", "棋譜{n}は除外しました: {cause}", "партия {n} пропущена: {cause}"],
  ["a game has at most {n} plies", "1局は{n}手までです", "в партии не больше {n} полуходов"],
  [
    "a game has at most {n} moves with all its variations",
    "1局は変化を含めて{n}手までです",
    "в партии с вариантами не больше {n} ходов",
  ],
  [
    "a game may have at most {n} moves here, with its variations",
    "1局は変化を含めて{n}手までです",
    "в партии с вариантами не больше {n} ходов",
  ],
  [
    "a game with its comments has at most {n} MB",
    "1局はコメントを含めて{n} MB までです",
    "партия с комментариями не больше {n} МБ",
  ],
  ["a set has at most {n} problems", "問題集は{n}問までです", "в сборнике не больше {n} задач"],
  ["the {why} is larger than {n} {a}", "上限は {n} {a} です", "предел: {n} {a}"],
  ["a name has at most {n} characters", "名前は{n}文字までです", "в имени не больше {n} символов"],
  ["the library has no game {n}", "棋譜庫に棋譜{n}はありません", "в архиве нет партии {n}"],
  [
    "another Gunbai with the same library has changed this game",
    "同じ棋譜庫を使う別の Gunbai がこの対局を変更しました",
    "партию изменил другой Gunbai с тем же архивом",
  ],
  // At a table
  ["the clock gives no time at all", "持ち時間がありません", "на часах совсем нет времени"],
  ["this link opens no game", "このリンクの対局はありません", "по этой ссылке нет партии"],
  ["this game has been removed", "この対局は破棄されました", "эта партия удалена"],
  [
    "this link is open in {n} places, which is the limit",
    "このリンクはすでに上限の{n}か所で開かれています",
    "ссылка уже открыта в {n} местах, это предел",
  ],
  ["the game is over", "対局は終わっています", "партия окончена"],
  ["it is not your move", "あなたの手番ではありません", "сейчас не ваш ход"],
  ["the position has changed since that move was made", "その手を指す前に局面が変わりました", "позиция уже изменилась"],
  ["you have no move to take back", "待ったできる手がありません", "вам нечего возвращать"],
  ["another offer waits for its answer", "別の提案が返事を待っています", "другое предложение ещё ждёт ответа"],
  ["the seat is taken", "すでに参加者がいます", "место уже занято"],
  [
    "the engine would declare here, not move",
    "エンジンならここで入玉宣言します",
    "движок здесь объявил бы вход короля",
  ],
  ["the engine ended{why}", "エンジンが終了しました", "движок завершил работу"],
  ["the engine did not send {why} in time", "エンジンが時間内に応答しませんでした", "движок не ответил вовремя"],
  ["the engine objected: {text}", "エンジンからのエラー: {text}", "движок сообщил об ошибке: {text}"],
  ["cannot start {text}: {why}", "{text} を起動できません", "не удалось запустить {text}"],
  [
    "no engine `{text}` was given to `gunbai serve --engine`",
    "エンジン「{text}」は gunbai serve --engine で登録されていません",
    "движок «{text}» не указан в gunbai serve --engine",
  ],
];
