// The play screen, and the way between it and the list. The address's #number names the level in play.
let game = null, board = null, lockMode = false, toastTimer = 0;

function toast(text) {
  clearTimeout(toastTimer);
  if (text) $("toast").textContent = text;
  $("toast").classList.toggle("shown", Boolean(text));
  toastTimer = text && setTimeout(toast, 4500);
}

function showLevel(level) {
  board?.close();
  game = new Game(level, PACK.grids[level.size]);
  lockMode = false;
  $("resume").hidden = true;
  $("play").className = game.solved ? "won" : "";
  $("name").textContent = level.name;
  $("kind").textContent = [level.day && level.section, WORDS[level.level], level.wrap && WORDS.wraps].filter(Boolean).join(" · ");
  const next = LEVELS.slice(LEVELS.indexOf(level) + 1).find(isOpen);
  Object.assign($("next"), { href: next?.address ?? "#", textContent: next ? `${WORDS.next}: ${next.name}` : WORDS.levels });
  board = new Board($("board"), game, level.hue);
  refresh();
  const newcomer = !LEVELS.some(Game.saved), firstWrap = level.wrap && !LEVELS.some((other) => other.wrap && Game.saved(other));
  const tiny = board.scale * board.smallest < 22 && !game.solved && matchMedia("(pointer: coarse)").matches;
  toast(firstWrap ? WORDS.wrapTip : newcomer ? WORDS.firstTip : tiny && WORDS.zoomTip);
}

function clockText() {
  const seconds = Math.floor(game.elapsed / 1000), pad = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}`;
  return `${minutes}:${pad(seconds)}`;
}

function refresh() {
  const { turns, level: { par } } = game, paused = !$("resume").hidden;
  game.runClock(!document.hidden && !paused);
  const score = `${turns} ${WORDS.turns[new Intl.PluralRules(LANGUAGE).select(turns)]}${par === null ? "" : ` · ${WORDS.par} ${par}`}`;
  $("clock").textContent = clockText();
  $("turns").textContent = score;
  $("undo").disabled = paused || !game.played;
  $("redo").disabled = paused || game.played === game.moves.length;
  $("restart").disabled = paused || !(turns || game.locks.includes(true));
  $("lock").setAttribute("aria-pressed", lockMode);
  $("play").classList.toggle("won", game.solved);
  if (game.solved) {
    showStars($("stars"), game.earned);
    $("verdict").textContent = game.earned === 3 && par !== null ? WORDS.perfect : WORDS.solved;
    $("figures").textContent = `${clockText()} · ${score}`;
  }
  tintBrowser(game.solved ? "--night" : "--paper");
}

function tintBrowser(colour) {
  document.querySelector("[name=theme-color]").content = getComputedStyle(document.body).getPropertyValue(colour);
}

// Makes a change to the game, unless it is won or paused, and then shows and saves it.
function act(change) {
  if (game.solved || !$("resume").hidden) return;
  change();
  $("play").classList.toggle("winning", game.solved);
  board.follow();
  refresh();
  const allLit = game.tiles.every((_, cell) => game.lit.has(cell) || !game.isComputer(cell));
  toast(!game.save() ? WORDS.unsaved : allLit && !game.solved && WORDS.darkTip);
}

const actions = {
  tap: (cell) => (lockMode ? actions.lock(cell) : actions.turn(cell, 1)),
  turn: (cell, steps) => (game.locks[cell] ? board.shake(cell) : act(() => game.play("turn", cell, steps))),
  lock: (cell, locked = !game.locks[cell]) => locked === game.locks[cell] || act(() => {
    game.play("lock", cell);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(12);
  }),
};

// Stops the clock and saves its reading, as the player looks away.
function leave() {
  if (!game || game.runningSince === null) return;
  game.runClock(false);
  game.save();
}

$("undo").onclick = () => act(() => game.step(-1));
$("redo").onclick = () => act(() => game.step(1));
$("restart").onclick = () => act(() => game.play("restart"));
$("lock").onclick = () => {
  lockMode = !lockMode;
  refresh();
};
$("pause").onclick = $("resume").onclick = () => {
  leave();
  $("resume").hidden = !$("resume").hidden || game.solved;
  refresh();
};
$("again").onclick = () => {
  game.playAgain();
  game.save();
  showLevel(game.level);
};

// Keys go by their place on the keyboard, so they work in any layout.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };
const TURNS = { Space: 1, Enter: 1, KeyE: 1, KeyQ: -1 };
const BUTTONS = { KeyZ: "undo", KeyY: "redo", KeyR: "restart", KeyP: "pause", Escape: "back" };
document.onkeydown = (event) => {
  const { code, shiftKey } = event, onButton = event.target.matches("a, button") && ["Space", "Enter"].includes(code);
  if (!game || event.altKey || ((event.ctrlKey || event.metaKey) && code !== "KeyZ")) return;
  if (onButton && (board.cursor === null || game.solved)) return;
  if (code in BUTTONS) $(code === "KeyZ" && shiftKey ? "redo" : BUTTONS[code]).click();
  else if (game.solved) return code === "Enter" ? $("next").click() : undefined;
  else if (code in ARROWS) board.moveCursor(...ARROWS[code]);
  else if (!(code in TURNS || code === "KeyL")) return;
  else if (board.cursor === null) board.moveCursor(0, 0);
  else if (code === "KeyL") actions.lock(board.cursor);
  else actions.turn(board.cursor, shiftKey && code === "Space" ? -1 : TURNS[code]);
  event.preventDefault();
};

function route() {
  const level = LEVELS[Number(location.hash.slice(1)) - 1], last = game?.level;
  leave();
  game = null;
  $("home").hidden = Boolean(level);
  $("play").hidden = !level;
  wear(document.body, level?.hue ?? 85);
  if (level) return showLevel(level);
  showList(last);
  tintBrowser("--list");
}

for (const node of document.querySelectorAll("[data-word]")) node.textContent = WORDS[node.dataset.word];
for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", WORDS[node.dataset.label]);
$("title").textContent = document.title;
$("author").textContent = PACK.author ?? "";
$("introduction").textContent = paragraphs(PACK.introduction);
listenToPointers($("board"), $("ring"), () => board, actions);
new ResizeObserver(() => game && board.resize()).observe($("stage"));
// A phone that is short of memory may drop the picture on a canvas.
$("board").oncontextrestored = () => game && board.resize();
matchMedia("(prefers-color-scheme: dark)").onchange = route;
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : game ? refresh() : route()));
// Another tab's moves are taken up at once, so that this one never writes over them.
window.onstorage = ({ key }) => game && key === Game.key(game.level) && showLevel(game.level);
window.onpagehide = leave;
window.onhashchange = route;
setInterval(() => game && game.runningSince !== null && ($("clock").textContent = clockText()), 250);
route();
