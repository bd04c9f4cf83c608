// The list of levels: by section, or for a calendar by month.
// The maker's words reach the page through textContent alone, so they stay text.
const $ = (id) => document.getElementById(id);
const PACK = JSON.parse($("levels").textContent), LEVELS = PACK.levels;
const LANGUAGE = document.documentElement.lang;

const sections = new Map((PACK.sections ?? []).map(({ name, text }) => [name, { text, levels: [] }]));
LEVELS.forEach((level, index) => {
  const name = level.section || "";
  if (!sections.has(name)) sections.set(name, { levels: [] });
  const place = sections.get(name).levels.push(level);
  const day = level.date ? new Date(`${level.date}T00:00`) : null;
  Object.assign(level, {
    day,
    address: `#${index + 1}`,
    hue: Math.round(85 + 137.5 * [...sections.keys()].indexOf(name)) % 360,
    place,
    name: day ? day.toLocaleDateString(LANGUAGE, { day: "numeric", month: "long" }) : `${name || WORDS.level} ${place}`,
  });
});

// A calendar's first day is always open, so that its maker can try it before it begins.
const isOpen = (level) => !(level.day > new Date()) || level === LEVELS[0];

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

// A thumbnail is drawn as it scrolls into view, and gives its memory back as it leaves.
const thumbnails = new IntersectionObserver((entries) => {
  for (const { target: canvas, isIntersecting } of entries) {
    const { level } = canvas;
    canvas.width = canvas.height = 1;
    if (isIntersecting) new Board(canvas, new Game(level, PACK.grids[level.size]), level.hue, { thumbnail: true }).close();
  }
}, { rootMargin: "300px" });

function addLink(parent, level, label, { thumbnail = true } = {}) {
  const link = element(parent, "a", { href: level.address, className: "level", ariaLabel: level.name });
  const stars = Game.saved(level)?.stars;
  wear(link, level.hue);
  link.classList.toggle("solved", Boolean(stars) && (!thumbnail || new Game(level, PACK.grids[level.size]).solved));
  if (thumbnail) thumbnails.observe(element(link, "canvas", { level, width: 1, height: 1 }));
  element(link, "b", { textContent: label });
  if (stars) showStars(element(link, "span", { className: "stars" }), stars);
  else if (thumbnail) element(link, "small", { textContent: WORDS[level.level] ?? "" });
}

function addSection(name, levels, text) {
  const section = element($("sections"), "section"), heading = element(section, "h2", { textContent: name });
  const solved = levels.filter((level) => Game.saved(level)?.stars).length;
  if (levels.length > 1) element(heading, "small", { textContent: `${solved} ${WORDS.of} ${levels.length}` });
  element(section, "p", { textContent: paragraphs(text) });
  return section;
}

// The latest day is large. Under it are the months so far, the latest first, in the sections' colours.
function addCalendar(days) {
  const latest = days.at(-1), monthOf = ({ date }) => date.slice(0, 7);
  const card = addSection(latest.name, [latest], sections.get(latest.section || "").text);
  card.className = "latest";
  addLink(card, latest, latest.section || "");
  for (const month of new Set(days.map(monthOf).reverse())) {
    const levels = days.filter((level) => monthOf(level) === month);
    const dayOf = (number) => new Date(levels[0].day.getFullYear(), levels[0].day.getMonth(), number);
    const name = dayOf(1).toLocaleDateString(LANGUAGE, { month: "long", year: "numeric" });
    const grid = element(addSection(name[0].toUpperCase() + name.slice(1), levels), "div", { className: "month" });
    const monday = 1 - ((dayOf(1).getDay() + 6) % 7);
    for (let number = monday; number < monday + 7; number++) {
      element(grid, "small", { textContent: dayOf(number).toLocaleDateString(LANGUAGE, { weekday: "short" }) });
    }
    for (let number = monday; number < 1 || dayOf(number).getDate() === number; number++) {
      const due = levels.filter(({ day }) => day.getDate() === number);
      const cell = element(grid, "div", { textContent: number < 1 || due.length ? "" : number });
      for (const level of due) addLink(cell, level, number, { thumbnail: false });
    }
  }
  const legend = element(element($("sections"), "section"), "div", { className: "legend" });
  for (const [name, { levels: [first] }] of sections) {
    if (name && first?.day) wear(element(legend, "div", { textContent: name }), first.hue);
  }
}

// `last` is the level that the player has just left, if any.
function showList(last) {
  const open = LEVELS.filter(isOpen), unsolved = open.filter((level) => !Game.saved(level)?.stars);
  const today = unsolved.find(({ day }) => day?.toDateString() === new Date().toDateString());
  const begun = unsolved.includes(last) && Game.saved(last) ? last : unsolved.find(Game.saved);
  const due = today ?? begun ?? unsolved[0] ?? open.at(-1);
  const verb = today ? WORDS.today : begun ? WORDS.resume : WORDS.play;
  Object.assign($("start"), { href: due.address, textContent: `${verb}: ${due.name}` });

  thumbnails.disconnect();
  $("sections").replaceChildren();
  const days = open.filter(({ day }) => day).sort((one, other) => one.day - other.day);
  if (days.length) addCalendar(days);
  for (const [name, { text, levels }] of sections) {
    const undated = levels.filter(({ day }) => !day);
    if (!undated.length) continue;
    const list = element(addSection(name || WORDS.levels, undated, text), "div", { className: "levels" });
    for (const level of undated) addLink(list, level, level.place);
  }
  const linkTo = (level) => document.querySelector(`.level[href="${level?.address}"]`);
  linkTo(due).classList.add("due");
  linkTo(last)?.scrollIntoView({ block: "center" });
}
