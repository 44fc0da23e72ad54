// The page's connection to its seat: joining, the tab's title, and coming back after a break.
// session.py describes the frames.

const RETRY_MS = [250, 1000, 2000, 5000];
const PING_MS = 15000;
const ANSWER_MS = 10000;
const TITLE = document.title;
// This is over the host's limit even if every character takes two units, and within its limit on
// input. So a huge paste is refused in words and does not cost the connection.
const LONGEST_INPUT = 2 * Number(document.body.dataset.paste) + 100;

const notice = document.querySelector("#notice");
const again = notice.querySelector("button");
const otherMode = document.querySelector("#other-mode");

export class Seat {
  #socket = null;
  #failures = 0;
  #retry = null;
  #deadline = null;
  #ended = false;

  // `greeting` makes the first frame from a token. `draw` is given the bytes that come, and
  // `onSeated` is called before the first of each connection.
  constructor({ greeting, draw, onSeated }) {
    Object.assign(this, { greeting, draw, onSeated });
    again.addEventListener("click", () => this.join());
    addEventListener("hashchange", () => this.join());
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => this.#check());
    setInterval(() => this.#check(), PING_MS);
  }

  join() {
    this.#drop();
    otherMode.hash = location.hash;
    if (!location.hash) return this.#end(notice.dataset.noToken, { final: true });
    if (!isSecureContext) return this.#end(notice.dataset.notSecure, { final: true });
    this.#ended = false;
    this.#show(notice.dataset.connecting);
    this.#connect();
  }

  type(text) {
    if (text.length > LONGEST_INPUT) text = text.slice(0, LONGEST_INPUT) + text.slice(-10);
    return this.#send(new TextEncoder().encode(text));
  }

  tell(...message) {
    this.#send(JSON.stringify(message));
  }

  #send(frame) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(frame);
    return open;
  }

  #connect() {
    this.#drop();
    const url = new URL("socket", location);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(...this.greeting(location.hash.slice(1)));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#reconnect();
    this.#expectAnswer();
  }

  #receive(data) {
    this.#stopWaiting();
    if (typeof data !== "string") {
      if (!notice.hidden) {
        this.#failures = 0;
        this.#show("");
        this.onSeated();
      }
      return this.draw(new Uint8Array(data));
    }
    const [kind, value] = JSON.parse(data);
    if (kind === "turn") {
      document.title = value ? `● ${document.body.dataset.yourMove} · ${TITLE}` : TITLE;
    } else if (kind === "invite") {
      history.replaceState(null, "", `#${value}`);
      otherMode.hash = value;
    } else if (kind === "end") {
      this.#end(value);
    }
  }

  // A socket can look open long after a sleep has killed it, so the host is asked.
  #check() {
    if (this.#ended || document.hidden) return;
    if (!this.#socket) return this.#connect();
    this.tell("ping");
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#reconnect(), ANSWER_MS);
  }

  #stopWaiting() {
    clearTimeout(this.#deadline);
    this.#deadline = null;
  }

  // A hidden tab waits until it is looked at: its player may have sat down somewhere else.
  #reconnect() {
    this.#drop();
    this.#show(notice.dataset.reconnecting);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.#check(), wait);
  }

  #end(why, { final = false } = {}) {
    this.#drop();
    this.#ended = true;
    this.#show(why);
    again.hidden = final;
    again.focus();
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#stopWaiting();
    document.title = TITLE;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #show(words) {
    const shown = notice.querySelector("p");
    if (shown.textContent !== words) shown.textContent = words; // or it is read out at each try
    notice.hidden = !words;
    again.hidden = true;
    document.body.classList.toggle("seated", !words);
  }
}
