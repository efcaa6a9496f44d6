// Runs in the measured page before its own scripts. All times are epoch milliseconds.
const now = () => performance.timeOrigin + performance.now();
/** A view that has not changed for this long is whole. */
const STILL_MS = 300;
/** React also rewrites attributes that change nothing on screen, such as an input's name. */
const VISIBLE = ["class", "style", "hidden", "open"];

function shows({ texts = [], without = [], selector = "body" }) {
  const element = document.querySelector(selector);
  if (!element) return false;
  const shown = texts.length + without.length > 0 ? element.textContent : "";
  return texts.every((text) => shown.includes(text)) && !without.some((text) => shown.includes(text));
}

/** A message posted from a frame's callback is delivered after that frame's paint. */
const nextPaint = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(now());
    requestAnimationFrame(() => port2.postMessage(0));
  });

function isOnScreen(node) {
  const box = (node instanceof Element ? node : node.parentElement)?.getBoundingClientRect();
  return box?.height > 0 && box.bottom > 0 && box.top < innerHeight;
}

/** Resolves with when these texts and elements were first painted, and when the screen last changed after that. */
window.paintedWith = (sight) =>
  new Promise((resolve, reject) => {
    const changes = [];
    const observer = new MutationObserver(note);
    let timer = setTimeout(() => reject(new Error(`Never shown: ${JSON.stringify(sight)}`)), 30_000);
    function note(records) {
      if (changes.length === 0 && !shows(sight)) return;
      clearTimeout(timer);
      const change = { records };
      changes.push(change);
      nextPaint().then((time) => {
        change.painted = time;
        if (change === changes.at(-1)) timer = setTimeout(finish, STILL_MS);
      });
    }
    // Places are asked for only now, since asking forces a layout.
    function finish() {
      observer.disconnect();
      const isSeen = ({ addedNodes, target }) => (addedNodes.length > 0 ? [...addedNodes] : [target]).some(isOnScreen);
      const last = changes.findLast(({ records }) => records.some(isSeen)) ?? changes[0];
      resolve({ first: changes[0].painted, whole: last.painted });
    }
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: VISIBLE });
    note([]);
  });

/** Resolves with the time since the navigation at which this text was first painted, in a shadow root too. */
window.firstPaintedWith = (text) =>
  new Promise((resolve) => {
    const observer = new MutationObserver((records) => {
      if (!records.some(({ addedNodes }) => [...addedNodes].some((node) => node.textContent?.includes(text)))) return;
      observer.disconnect();
      nextPaint().then((time) => resolve(time - performance.timeOrigin));
    });
    const watch = (root) => observer.observe(root, { subtree: true, childList: true });
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      const root = attachShadow.call(this, options);
      watch(root);
      return root;
    };
    watch(document);
  });

// A click counts from the pointer's arrival, so that nothing is gained by starting on hover.
for (const type of ["pointermove", "keydown"]) {
  addEventListener(type, (event) => (window.lastInput = performance.timeOrigin + event.timeStamp), true);
}

/** Calls `step` in each frame for that long, and resolves with the frames per second. */
window.frameRate = (duration, step) =>
  new Promise((resolve) => {
    const began = performance.now();
    let frames = 0;
    requestAnimationFrame(function frame() {
      const elapsed = performance.now() - began;
      if (elapsed >= duration) return resolve((1000 * frames) / elapsed);
      frames++;
      step?.();
      requestAnimationFrame(frame);
    });
  });
