// All that depends on the insides of textual-serve's script, which is why that is pinned exactly.
//
// The script bundles xterm.js and exports nothing. When the page has loaded it wraps each
// `.textual-terminal` in an object that connects once and for all. That object is caught here as
// it is made, so that the page can size the terminal, and can reconnect.

const NO_ADDON = { get: () => ({ activate() {}, dispose() {} }), set() {} };

// Resolves to xterm.js's `Terminal`, and a function that says how many cells fit in its element.
export const opened = new Promise((resolve) => {
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      delete Object.prototype.websocket_url;
      Object.defineProperties(this, {
        webglAddon: NO_ADDON, // it fails where there is no WebGL, and the canvas draws anyway
        weblinksAddon: NO_ADDON, // what players type stays text
        socket: { get: () => ({ send() {} }), set() {} },
        fit: { value() {} },
        connect: { value() {} },
      });
      queueMicrotask(() =>
        resolve({ terminal: this.terminal, measure: () => this.fitAddon.proposeDimensions() }),
      );
    },
  });
});
