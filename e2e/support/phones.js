// What must be in view on a phone.

import assert from "node:assert/strict";

export const PHONE_SIZES = [
  { width: 360, height: 640 },
  { width: 390, height: 664 },
  { width: 740, height: 340 },
];

/** The least share of the screen's shorter side that the squares may take. */
const LEAST_BOARD = 0.66;

/** Runs in the page: what is wrong with its first screen. */
async function faultsInView([wanted, leastBoard]) {
  scrollTo(0, 0);
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (element) => `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;
  const faults = wanted.filter((selector) => shown(selector).length === 0).map((selector) => `no ${selector}`);
  const { clientWidth: width, clientHeight: height, scrollWidth } = document.documentElement;
  if (scrollWidth > width) faults.push("the page is too wide");

  const fixtures = shown(".squares, .hand, .clock");
  const asking = shown([...wanted, ".note > *", ".dock > *"].join());
  for (const element of [...fixtures, ...asking, ...shown("#header a")]) {
    const box = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, width, height), element.closest(".dock, .panel")?.getBoundingClientRect()];
    const within = ({ top, left, bottom, right }) =>
      Math.min(box.top - top, box.left - left, bottom - box.bottom, right - box.right) > -1;
    if (!frames.filter(Boolean).every(within)) faults.push(`${name(element)} is out of view`);
  }
  const guarded = shown(".squares, .hand.near, .below .clock");
  for (const element of [...asking, ...shown(".toast")]) {
    const box = element.getBoundingClientRect();
    for (const other of guarded.filter((each) => !element.contains(each) && !each.contains(element))) {
      const under = other.getBoundingClientRect();
      const across = Math.min(box.right, under.right) - Math.max(box.left, under.left);
      const down = Math.min(box.bottom, under.bottom) - Math.max(box.top, under.top);
      if (across > 1 && down > 1) faults.push(`${name(element)} covers ${other.className}`);
    }
  }
  const share = document.querySelector(".squares").offsetWidth / Math.min(width, height);
  return share < leastBoard ? [...faults, `the board takes only ${share.toFixed(2)} of the screen`] : faults;
}

/** Keeps refusals and passing messages from fading, which on a slow machine they would before they are measured. */
export function holdMessages(page) {
  return page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (action, delay) => (delay >= 4000 ? 0 : setTimeout(action, delay));
  });
}

/**
 * Fails unless, at each size, the board, the clocks, all that is docked and these selectors are in view together,
 * and none of them covers the squares or one's own hand or clock.
 */
export async function checkInView(page, ...selectors) {
  for (const selector of selectors) await page.locator(selector).first().waitFor();
  const faults = [];
  for (const size of PHONE_SIZES.toReversed()) {
    await page.setViewportSize(size);
    const found = await page.evaluate(faultsInView, [selectors, LEAST_BOARD]);
    faults.push(...found.map((fault) => `${size.width}×${size.height}: ${fault}`));
  }
  assert.deepEqual(faults, []);
}
