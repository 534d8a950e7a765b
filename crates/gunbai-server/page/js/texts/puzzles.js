/**
 * The words around puzzles.
 * @satisfies {import("./index.js").Translations}
 */
export const PUZZLES = {
  puzzles: ["Puzzles", "問題", "Задачи"],
  puzzlesNamed: ["Puzzles: {title}", "問題: {title}", "Задачи: {title}"],
  byTheme: ["By theme", "テーマ別", "По темам"],
  ratedPuzzles: ["Rated puzzles", "実力に合わせた問題", "Задачи с рейтингом"],
  puzzleRating: ["Your puzzle rating", "問題のレーティング", "Ваш рейтинг в задачах"],
  yourPuzzleRating: ["Your rating: {rating}", "レーティング {rating}", "Ваш рейтинг: {rating}"],
  difficulty: [
    "Difficulty: about {rating}. This is an estimate, from the weakest level of the engine that solves it.",
    "難易度は約{rating}。解ける最も弱いエンジンのレベルから求めた推定値です。",
    "Сложность: около {rating}. Это оценка по самому слабому уровню движка, который решает задачу.",
  ],

  mateIn: ["Mate in {n}", "{n}手詰", "Мат в {n} {n|ход|хода|ходов}"],
  "task-brinkmate": ["Brinkmate in {n}", "{n}手必至", "Хисси в {n} {n|ход|хода|ходов}"],
  "task-defence": ["The only defence", "唯一の受け", "Единственная защита"],
  "task-gain": ["Win material", "駒得の手", "Выигрыш материала"],
  "goal-mate": [
    "{side} to move and mate. Every move must give check.",
    "{side}の番です。王手の連続で詰ませてください。",
    "Ход: {side}. Поставьте мат, объявляя шах каждым ходом.",
  ],
  "goal-brinkmate": [
    "{side} to move. Threaten a mate that cannot be stopped.",
    "{side}の番です。受けのない詰めろをかけてください。",
    "Ход: {side}. Создайте неотразимую угрозу мата.",
  ],
  "goal-defence": [
    "{side} to move. One move alone saves the game.",
    "{side}の番です。助かる手は1つだけです。",
    "Ход: {side}. Спасает только один ход.",
  ],
  "goal-gain": [
    "{side} to move. Find the best way to win material.",
    "{side}の番です。いちばん得をする手を探してください。",
    "Ход: {side}. Найдите лучший способ выиграть материал.",
  ],

  "failing-no-check": ["Every move must give check.", "王手を続けてください。", "Каждый ход должен быть шахом."],
  "failing-escapes": [
    "After {move} there is no mate in time.",
    "{move}で、手数内に詰みません。",
    "После {move} мата в срок нет.",
  ],
  "failing-no-threat": ["That threatens no mate.", "詰めろになっていません。", "Это не грозит матом."],
  "failing-threat-met": ["{move} meets the threat.", "{move}で受かります。", "Ход {move} отражает угрозу."],
  "failing-mated": ["{move} then leads to mate.", "{move}から詰まされます。", "Тогда {move} ведёт к мату."],
  "failing-weaker": ["There is a much better move.", "もっと良い手があります。", "Есть ход намного сильнее."],
  solved: ["Solved", "正解です", "Решено"],
  missed: ["Missed", "不正解", "Ошибка"],
  nextPuzzle: ["Next puzzle", "次の問題", "Следующая"],
  skipPuzzle: ["Skip", "とばす", "Пропустить"],

  sentence: ["{words}.", "{words}。", "{words}."],
  won: ["Won: {won}.", "{won}が取れます。", "Выиграно: {won}."],
  wonFor: ["Won: {won}. Given: {given}.", "{given}を渡して{won}が取れます。", "Выиграно: {won}. Отдано: {given}."],
  lineGoesOn: ["Then {moves}.", "以下、{moves}。", "Далее {moves}."],
  strikesAt: ["The blow: {striker} → {targets}.", "狙い: {striker} → {targets}", "Удар: {striker} → {targets}."],
  unstoppable: [
    "The threat is {moves}, and no defence holds.",
    "{moves}の詰めろで、受けがありません。",
    "Грозит {moves}, и защиты нет.",
  ],
  threatWas: ["The threat was {moves}.", "{moves}の詰めろでした。", "Грозило {moves}."],
  othersLose: [
    "Any other answer to the check is mated.",
    "ほかの応手は詰まされます。",
    "Любой другой ответ на шах ведёт к мату.",
  ],

  timedRun: ["Timed run", "タイムアタック", "На время"],
  runInShort: ["Against the clock", "時間との勝負", "Наперегонки с часами"],
  runRules: [
    "Solve as many puzzles as you can in {minutes} minutes. They get harder, and {misses} misses end the run. Your rating stays as it is.",
    "{minutes}分でできるだけ多く解きます。だんだん難しくなり、{misses}回間違えると終了です。レーティングは変わりません。",
    "Решите как можно больше задач за {minutes} минуты. Они становятся труднее, а {misses} ошибки завершают забег. Рейтинг не меняется.",
  ],
  startRun: ["Start the run", "スタート", "Начать забег"],
  runAgain: ["Run again", "もう一度", "Ещё раз"],
  runResult: ["You solved {n} {n|puzzle|puzzles}.", "{n}問正解しました。", "Решено задач: {n}."],
  bestRun: ["Your best: {n}", "自己ベスト {n}", "Ваш рекорд: {n}"],
  runLinks: [
    "Open any of them to try it at leisure.",
    "問題を選ぶと、ゆっくり解き直せます。",
    "Любую из них можно открыть и решить без спешки.",
  ],
};
