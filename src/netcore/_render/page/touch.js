// Tells taps, flicks, long presses, drags and pinches apart, for fingers and for the mouse.
const HOLD_MS = 350, FLICK_MS = 250;
const SLOP = 12; // a wobble of up to so many pixels is still a tap

// `actions` has tap(cell), turn(cell, steps) and lock(cell, locked). `current` gives the Board.
// The `ring` fills round a finger while a long press is on its way.
function listenToPointers(canvas, ring, current, actions) {
  const fingers = new Map();
  let gesture = null; // its kind is "press", "drag", "sweep" or "pinch"

  const pointOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const spread = () => {
    const [a, b] = fingers.values();
    return { middle: [mix(a[0], b[0], 0.5), mix(a[1], b[1], 0.5)], apart: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
  };
  const become = (kind) => {
    clearTimeout(gesture.timer);
    gesture.kind = kind;
    ring.classList.remove("filling");
  };

  canvas.onpointerdown = (event) => {
    const board = current(), point = pointOf(event), cell = board.cellAt(point);
    board.cursor = null;
    board.redraw();
    if (event.button === 1) event.preventDefault();
    if (event.button === 1 && cell !== null) actions.lock(cell);
    if (event.button === 2 && cell !== null) actions.turn(cell, -1);
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, point);
    if (fingers.size > 1) return become("pinch");
    gesture = { kind: "press", cell, point, at: event.timeStamp };
    if (cell === null || board.game.solved) return;
    ring.style.cssText = `left: ${point[0]}px; top: ${point[1]}px; --hold: ${HOLD_MS}ms`;
    ring.classList.add("filling");
    gesture.timer = setTimeout(() => {
      become("sweep");
      gesture.locks = !board.game.locks[cell];
      actions.lock(cell, gesture.locks);
    }, HOLD_MS);
  };

  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const board = current(), last = fingers.get(event.pointerId), point = pointOf(event);
    const before = fingers.size > 1 && spread();
    fingers.set(event.pointerId, point);
    const moved = Math.hypot(point[0] - gesture.point[0], point[1] - gesture.point[1]) > SLOP;
    if (before) {
      const after = spread();
      board.look(after.apart / before.apart, before.middle, after.middle);
    } else if (gesture.kind === "sweep") {
      const cell = board.cellAt(point);
      if (moved && cell !== null) actions.lock(cell, gesture.locks);
    } else if (moved || gesture.kind !== "press") {
      if (gesture.kind === "press") become("drag");
      if (board.zoom > 1 && (gesture.kind === "pinch" || !isFlick(event))) {
        become("pinch"); // once the board has moved, the stroke is no flick
        board.look(1, last, point);
      }
    }
  };

  // Where a drag pans, only a short and quick stroke is a flick.
  const isFlick = (event) => {
    const [across, down] = pointOf(event).map((now, axis) => Math.abs(now - gesture.point[axis]));
    const quick = across < 4 * SLOP && event.timeStamp - gesture.at < FLICK_MS;
    return across > down && (current().zoom === 1 || quick);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    const { kind, cell, point } = gesture;
    become("pinch");
    if (event.type === "pointercancel" || cell === null) return;
    if (kind === "press") actions.tap(cell);
    if (kind === "drag" && isFlick(event)) actions.turn(cell, Math.sign(pointOf(event)[0] - point[0]) || 1);
  };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    current().look(Math.exp(-event.deltaY / 400), pointOf(event));
  };
}
