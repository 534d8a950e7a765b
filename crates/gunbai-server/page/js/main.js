// Starts the page.

import { coachScreen } from "./coach/coach.js";
import { drillScreen } from "./coach/drill.js";
import { groupScreen } from "./coach/group.js";
import { startQueue } from "./coach/queue.js";
import { drawHeader } from "./header.js";
import { learnScreen } from "./learn/learn.js";
import { lessonScreen } from "./learn/lesson.js";
import { runScreen } from "./learn/run.js";
import { puzzleScreen } from "./learn/training.js";
import { libraryScreen } from "./library/library.js";
import { Refused, openSession, session } from "./net/api.js";
import { showNotices } from "./notices.js";
import { gameScreen } from "./play/game.js";
import { homeScreen } from "./play/home.js";
import { preferences, watchPreferences } from "./preferences.js";
import { setScreen } from "./problems/sets.js";
import { sheetScreen } from "./problems/sheet.js";
import { failure, refresh, startRouter } from "./router.js";
import { editorScreen } from "./study/editor.js";
import { acceptRecords } from "./study/open.js";
import { linkScreen, studyScreen } from "./study/study.js";
import { report } from "./ui/messages.js";

function applyPreferences() {
  document.documentElement.lang = preferences.language;
  document.documentElement.dataset.theme = preferences.theme;
}

// A refusal that no screen has a better place for is shown in passing.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  report(event.reason);
});

addEventListener("hashchange", drawHeader);

applyPreferences();
watchPreferences(["language", "theme"], applyPreferences);
watchPreferences(["language"], drawHeader);
watchPreferences(["language", "notation"], refresh);
showNotices();

try {
  await openSession();
  if (session.owner) acceptRecords();
  startRouter({
    "": homeScreen,
    game: gameScreen,
    learn: learnScreen,
    lesson: lessonScreen,
    puzzle: puzzleScreen,
    run: runScreen,
    set: setScreen,
    sheet: sheetScreen,
    study: studyScreen,
    link: linkScreen,
    editor: editorScreen,
    library: libraryScreen,
    coach: coachScreen,
    insight: groupScreen,
    drill: drillScreen,
  });
  if (session.owner) startQueue();
} catch (error) {
  document.getElementById("main")?.append(failure(error));
}
drawHeader();
