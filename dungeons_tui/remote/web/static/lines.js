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

field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!seat.type(`${field.value}\n`)) return; // it stays in the field until the seat is back
  add(`> ${field.value}`, "typed");
  field.value = "";
});

seat.join();
