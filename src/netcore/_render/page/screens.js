// The list of levels and the play screen. The address's #number names the level in play.
// The maker's words reach the page through textContent alone, so they stay text.
const $ = (id) => document.getElementById(id);
const PACK = JSON.parse($("levels").textContent), LEVELS = PACK.levels;
const LANGUAGE = document.documentElement.lang;

const sections = new Map((PACK.sections ?? []).map(({ name, text }) => [name, { text, levels: [] }]));
LEVELS.forEach((level, index) => {
  const name = level.section || "";
  if (!sections.has(name)) sections.set(name, { levels: [] });
  const place = sections.get(name).levels.push(level);
  const day = level.date ? new Date(`${level.date}T12:00`) : null;
  const date = (options) => day.toLocaleDateString(LANGUAGE, options);
  Object.assign(level, {
    day,
    address: `#${index + 1}`,
    hue: Math.round(85 + 137.5 * [...sections.keys()].indexOf(name)) % 360,
    label: day ? date({ day: "numeric", month: "short" }) : place,
    name: day ? date({ day: "numeric", month: "long" }) : `${name || WORDS.level} ${place}`,
  });
});

let game = null, board = null, lockMode = false, toastTimer = 0;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Only a blank line breaks a maker's text, as in the book.
function paragraphs(text = "") {
  return text.trim().split(/\n\s*\n/).map((part) => part.replace(/\s+/g, " ")).join("\n\n");
}

function wear(node, hue) {
  node.classList.add("hued");
  node.style.cssText = `--hue: ${hue}; --deep: ${deep(hue)}; --glow: ${glow(hue, 0.7, 0.55)}`;
}

function showStars(node, count) {
  node.replaceChildren();
  Object.assign(node, { role: "img", ariaLabel: `★ ${count} ${WORDS.of} 3` });
  for (const place of [0, 1, 2]) {
    element(node, "i", { className: place < count ? "earned" : "" }).style.setProperty("--place", place);
  }
}

function toast(text) {
  clearTimeout(toastTimer);
  if (text) $("toast").textContent = text;
  $("toast").classList.toggle("shown", Boolean(text));
  toastTimer = text && setTimeout(toast, 4500);
}

// The list

// A thumbnail is drawn as it scrolls into view, and gives its memory back as it leaves.
const thumbnails = new IntersectionObserver((entries) => {
  for (const { target: canvas, isIntersecting } of entries) {
    const { level } = canvas;
    canvas.width = canvas.height = 1;
    if (isIntersecting) new Board(canvas, new Game(level, PACK.grids[level.size]), level.hue, { thumbnail: true }).close();
  }
}, { rootMargin: "300px" });

function showList(last) {
  const saves = new Map(LEVELS.map((level) => [level, Game.saved(level)]));
  const unsolved = LEVELS.filter((level) => !saves.get(level)?.stars);
  const today = LEVELS.find(({ day }) => day?.toDateString() === new Date().toDateString());
  const begun = unsolved.includes(last) && saves.get(last) ? last : unsolved.find((level) => saves.get(level));
  const due = today ?? begun ?? unsolved[0] ?? LEVELS[0];
  const verb = today ? WORDS.today : begun ? WORDS.resume : WORDS.play;
  Object.assign($("start"), { href: due.address, textContent: `${verb}: ${due.name}` });

  thumbnails.disconnect();
  $("sections").replaceChildren();
  for (const [name, { text, levels }] of sections) {
    if (!levels.length) continue;
    const section = element($("sections"), "section");
    const solved = levels.filter((level) => saves.get(level)?.stars).length;
    wear(section, levels[0].hue);
    const heading = element(section, "h2", { textContent: name || WORDS.levels });
    element(heading, "small", { textContent: `${solved} ${WORDS.of} ${levels.length}` });
    element(section, "p", { textContent: paragraphs(text) });
    const list = element(section, "div", { className: "levels" });
    for (const level of levels) {
      const link = element(list, "a", { href: level.address, className: "level" }), saved = saves.get(level);
      link.classList.toggle("due", level === due);
      link.classList.toggle("solved", Boolean(saved?.stars) && new Game(level, PACK.grids[level.size]).solved);
      thumbnails.observe(element(link, "canvas", { level, width: 1, height: 1 }));
      element(link, "b", { textContent: level.label });
      if (saved?.stars) showStars(element(link, "span", { className: "stars" }), saved.stars);
      else if (!level.day) element(link, "small", { textContent: WORDS[level.level] ?? "" });
    }
  }
  document.querySelector(`.level[href="${last?.address}"]`)?.scrollIntoView({ block: "center" });
}

// The play screen

function showLevel(level) {
  board?.close();
  game = new Game(level, PACK.grids[level.size]);
  lockMode = false;
  $("resume").hidden = true;
  $("play").className = game.solved ? "won" : "";
  $("name").textContent = level.name;
  $("kind").textContent = [level.day && level.section, WORDS[level.level], level.wrap && WORDS.wraps].filter(Boolean).join(" · ");
  const next = LEVELS[LEVELS.indexOf(level) + 1];
  Object.assign($("next"), { href: next?.address ?? "#", textContent: next ? `${WORDS.next}: ${next.name}` : WORDS.levels });
  board = new Board($("board"), game, level.hue);
  refresh();
  const newcomer = !LEVELS.some(Game.saved), firstWrap = level.wrap && !LEVELS.some((other) => other.wrap && Game.saved(other));
  const tiny = board.scale * board.unit < 22 && !game.solved && matchMedia("(pointer: coarse)").matches;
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
listenToPointers($("board"), () => board, actions);
new ResizeObserver(() => game && board.resize()).observe($("stage"));
matchMedia("(prefers-color-scheme: dark)").onchange = route;
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : game ? refresh() : route()));
// Another tab's moves are taken up at once, so that this one never writes over them.
window.onstorage = ({ key }) => game && key === Game.key(game.level) && showLevel(game.level);
window.onpagehide = leave;
window.onhashchange = route;
setInterval(() => game && game.runningSince !== null && ($("clock").textContent = clockText()), 250);
route();
