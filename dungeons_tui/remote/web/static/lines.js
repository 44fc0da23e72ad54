// Line mode: the game as paragraphs that a screen reader reads out, and a field for commands.

import { Seat } from "./seat.js";

const LINES_KEPT = 2000;

const log = document.querySelector("#log");
const field = document.querySelector("#command");

function add(text, className = "") {
  log.append(Object.assign(document.createElement("p"), { textContent: text, className }));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild.remove();
  log.scrollTop = log.scrollHeight;
}

const seat = new Seat({
  greeting: (token) => ["lines", token],
  draw: (bytes) => {
    for (const line of new TextDecoder().decode(bytes).split("\n")) if (line) add(line);
  },
  onSeated: () => field.focus(),
});

// The field is a text area only so that a paste keeps its lines. Enter sends it.
field.addEventListener("beforeinput", (event) => {
  if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
  event.preventDefault();
  // With backslashes the lines are one text, and none is a command of its own.
  const text = field.value.trimEnd().replace(/\\?\n/g, "\\\n");
  if (!seat.type(`${text}\n`)) return; // it stays in the field until the seat is back
  add(`> ${field.value}`, "typed");
  field.value = "";
});

seat.join();
