// Line icons on a 24 by 24 grid.

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  hint: "M9.5 21h5M9 17.5h6c0-3 3.5-4 3.5-8a6.5 6.5 0 00-13 0c0 4 3.5 5 3.5 8z",
  flag: "M5 21V4M5 5c5-3 8 3 14 0v9c-6 3-9-3-14 0",
  draw: "M5 9h14M5 15h14",
  crown: "M4 18L3 7l5.5 4L12 4l3.5 7L21 7l-1 11zM5 21h14",
  target: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  close: "M6 6l12 12M18 6L6 18",
  done: "M5 12.5l4.5 4.5L19 7.5",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  clock: "M12 5a8 8 0 100 16 8 8 0 000-16zM12 9v4l2.5 2M9.5 2h5",
  coach: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5M22 9v6",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21",
  shelf: "M4 4h4v16H4zM8 7h4v13H8zM13.5 7l3.8-1L21 19l-3.8 1z",
  engine: "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3M15 3v3M9 18v3M15 18v3M3 9h3M3 15h3M18 9h3M18 15h3",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20.5c1-7 14-7 15 0",
  people:
    "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 19.5c1-6 12-6 13 0M16 5.3a3.5 3.5 0 010 6.4M18 15.3c2 .7 3.2 2 3.5 4.2",
  link: "M10 14a4 4 0 005.7 0l3.8-3.8a4 4 0 00-5.7-5.7L12.5 6M14 10a4 4 0 00-5.7 0l-3.8 3.8a4 4 0 005.7 5.7l1.3-1.5",
  eye: "M2 12c4.5-9 15.5-9 20 0-4.5 9-15.5 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  open: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  graph: "M3 4v16h18M6 15l4-5 4 3 6-7",
  plus: "M12 5v14M5 12h14",
  up: "M12 20V5M6 11l6-6 6 6",
  pointer: "M6 3l13 9.5-6 1-3 6.5z",
  puzzle: "M12 3l6 3 2.5 15h-17L6 6zM9.5 11a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17.8v.2",
  shapes: "M12 3l6 3 2.5 15h-17L6 6zM12 17V9.5M9 12l3-3 3 3",
  grid: "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * A decorative icon in the colour of the text around it.
 * @param {IconName} name
 * @returns {SVGElement}
 */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
