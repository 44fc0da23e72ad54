// The full-screen page: a terminal that fills the window, and keys for touch screens.

import { Seat } from "./seat.js";
import { opened } from "./terminal.js";

const FEWEST = { cols: 80, rows: 24 };
const FONT = { largest: 16, smallest: 5, step: 0.5 };
const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const SEQUENCES = {
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Enter: "\r",
  Tab: "\t",
  Escape: "\x1b[27u", // a bare Esc would make the host wait for the rest of a sequence
};
// The game's keys that a browser would take for Find, Reload, Print and Save. They go by their
// places, so that they work in any layout.
const KEPT = { F3: "\x1b[13~", F5: "\x1b[15~" };
const KEPT_WITH_CTRL = { KeyP: "\x10", KeyS: "\x13" };
const WHEEL = { up: 64, down: 65 }; // as buttons in a terminal's mouse reports

const element = document.querySelector("#terminal");
const keyboardButton = document.querySelector("#keyboard");
const { terminal, measure } = await opened;

const seat = new Seat({
  greeting: (token) => ["screen", token, terminal.cols, terminal.rows],
  draw: (bytes) => terminal.write(bytes),
  onSeated: () => {
    terminal.reset();
    terminal.focus();
  },
});

// Uses the largest type in which the game's smallest screen fits.
function fit() {
  let room;
  for (let size = FONT.largest; size >= FONT.smallest; size -= FONT.step) {
    terminal.options.fontSize = size;
    room = measure();
    if (!room || (room.cols >= FEWEST.cols && room.rows >= FEWEST.rows)) break;
  }
  const most = element.dataset;
  if (room) terminal.resize(Math.min(room.cols, most.columns), Math.min(room.rows, most.rows));
}

// The letter of a key, or the Latin letter in its place if the layout has another alphabet.
function codeOf(event) {
  return /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
}

function keepKey(event) {
  if (event.altKey || event.shiftKey || !document.body.classList.contains("seated")) return;
  const sequence =
    event.ctrlKey || event.metaKey
      ? KEPT_WITH_CTRL[codeOf(event)]
      : KEPT[event.key] ?? (event.key === "Escape" && SEQUENCES.Escape);
  if (!sequence || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  seat.type(sequence);
  terminal.focus();
}

// Ctrl+V, and Ctrl+C when there is a selection, are left to the browser.
function isForTerminal(event) {
  const code = event.ctrlKey && !event.altKey && codeOf(event);
  return !(code === "KeyV" || (code === "KeyC" && terminal.hasSelection()));
}

// A tap on the game must not bring up the on-screen keyboard, so only its button does.
function showKeyboard(shown) {
  keyboardButton.setAttribute("aria-pressed", shown);
  terminal.textarea.inputMode = shown ? "text" : "none";
  terminal.blur();
  terminal.focus();
}

// A finger that is drawn up or down turns the mouse's wheel, a notch for each row.
function scrollByTouch() {
  const screen = element.querySelector(".xterm-screen");
  let start, last;
  element.addEventListener("touchstart", ({ touches }) => (last = (start = touches[0]).clientY));
  element.addEventListener("touchmove", ({ touches }) => {
    if (touches.length > 1 || visualViewport.scale > 1) return; // the player is zooming or panning
    const box = screen.getBoundingClientRect();
    const [width, height] = [box.width / terminal.cols, box.height / terminal.rows];
    const notches = Math.trunc((last - touches[0].clientY) / height);
    last -= notches * height;
    const column = Math.max(1, Math.ceil((start.clientX - box.x) / width));
    const row = Math.max(1, Math.ceil((start.clientY - box.y) / height));
    const notch = `\x1b[<${notches > 0 ? WHEEL.down : WHEEL.up};${column};${row}M`;
    if (notches) seat.type(notch.repeat(Math.abs(notches)));
  });
}

terminal.options.fontFamily = FONTS;
terminal.options.macOptionClickForcesSelection = true;
terminal.textarea.setAttribute("aria-label", element.dataset.label);
terminal.attachCustomKeyEventHandler(isForTerminal);
terminal.onData((text) => seat.type(text));
terminal.onResize(({ cols, rows }) => seat.tell("resize", cols, rows));
addEventListener("keydown", keepKey, { capture: true });

const keys = document.querySelector("#keys");
keys.addEventListener("mousedown", (event) => event.preventDefault()); // the terminal keeps the focus
for (const button of keys.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => seat.type(SEQUENCES[button.dataset.key]));
}
keyboardButton.addEventListener("click", () => showKeyboard(terminal.textarea.inputMode === "none"));
if (matchMedia("(any-pointer: coarse)").matches) showKeyboard(false);
scrollByTouch();

new ResizeObserver(fit).observe(element);
fit();
seat.join();

export { terminal }; // for the tests, which read the screen from it
