// Runs in the measured page before its own scripts. All times are epoch milliseconds.
const now = () => performance.timeOrigin + performance.now();

/** Resolves after the first frame that is painted with these texts and elements. */
window.paintedWith = ({ texts = [], without = [], selector = "body" }) =>
  new Promise((resolve, reject) => {
    const observer = new MutationObserver(check);
    const timeout = setTimeout(() => reject(new Error(`Never shown: ${[...texts, selector]}`)), 120_000);
    function check() {
      const element = document.querySelector(selector);
      if (!element || element.closest('[style*="display: none"]')) return;
      const shown = texts.length + without.length > 0 ? element.textContent : "";
      if (!texts.every((text) => shown.includes(text)) || without.some((text) => shown.includes(text))) return;
      observer.disconnect();
      clearTimeout(timeout);
      // A message posted from a frame's callback is delivered after that frame's paint.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(now());
      requestAnimationFrame(() => port2.postMessage(0));
    }
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    check();
  });

for (const type of ["pointerdown", "keydown"]) {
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
