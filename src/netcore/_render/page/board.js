// Draws a game on a canvas, in the measures of ../screen.py. The mean cell has an area of 1.
const CABLE = 0.22, RIM = 0.036, GAP = 0.026, WALL = 0.1, HATCH_STEP = 0.2, LARGEST_ICON = 1.15;
const WON_CABLE = 0.78; // as a share of a cable's width in play
const REACH = 1.4; // nothing of a tile is drawn further from its centre
const CUBE_SHADES = [0.3, 0, 0.15];
const BEYOND_SEAM = 0.6; // so much of a wrapping board's next copy shows faintly on each side
const FINGER = 44, LARGEST_TILE = 96; // pixels
const TURN_MS = 170, INK_MS = 32, FADE_MS = 600, LIGHT_MS = 1300;
const LAMP = "#ffc94d", SERVER = "#e5392f", WON_LAMP = "#fff6d8";
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

const clamp = (value, least = 0, most = 1) => Math.max(least, Math.min(value, most));
const mix = (from, to, share) => from + (to - from) * share;
const settle = (share) => 1 + 2.2 * (share - 1) ** 3 + 1.2 * (share - 1) ** 2; // overshoots a little
const stroke = (pen, path, strokeStyle, lineWidth) => Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
const fill = (pen, path, fillStyle) => Object.assign(pen, { fillStyle }).fill(path);

// The colour of a won network, from 0 at the server to 1 at its far ends.
function glow(hue, share, alpha = 1) {
  const far = hue < 50 ? hue - 15 : hue <= 115 ? hue - 45 : hue + 40;
  const toYellow = clamp(((95 - far + 540) % 360) - 180, -75, 110);
  return `oklch(${mix(0.91, 0.73, share)} ${mix(0.14, 0.17, share)} ${far + toYellow * (1 - share)} / ${alpha})`;
}

// Warm hues turn to mud when they are dark, so plum, navy or pine stands in for each.
function deep(hue) {
  return hue < 50 ? 345 : hue <= 115 ? 265 : Math.max(hue, 170);
}

class Board {
  constructor(canvas, game, hue, { thumbnail = false } = {}) {
    Object.assign(this, { canvas, game, hue, thumbnail, zoom: 1, sideways: false, cursor: null });
    const { cells, periods } = game.grid;
    const shapes = cells.map(({ centre: [x, y], polygon, sides }) => {
      const corners = polygon.map(([u, v]) => [u - x, v - y]);
      const edges = corners.map((corner, place) => [corner, around(corners, place + 1)]);
      const area = Math.abs(edges.reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0)) / 2;
      const inradius = (2 * area) / edges.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0);
      const arms = sides.map(({ end: [u, v] }) => ({ angle: Math.atan2(v - y, u - x), length: Math.hypot(u - x, v - y) }));
      return { x, y, corners, edges, area, inradius, arms, sides, icon: Math.min(2 * arms[0].length, LARGEST_ICON) };
    });
    this.smallest = Math.sqrt(Math.min(...shapes.map(({ area }) => area)));
    this.cable = CABLE * Math.min(1, ...shapes.map(({ inradius }) => 2.6 * inradius));
    // What is seen of a tile follows the game: `lag` steps behind since `turnedAt`, and inked from `litAt`.
    this.tiles = shapes
      .map((shape, cell) => ({ ...shape, cell, steps: game.steps[cell], lag: 0, turnedAt: -Infinity }))
      .filter(({ cell }) => game.tiles[cell]);
    this.litAt = new Map([...game.lit.keys()].map((cell) => [cell, -Infinity]));
    this.wonAt = game.solved ? -Infinity : null;

    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const places = this.tiles.flatMap(({ cell }) => cells[cell].polygon.map((corner) => corner[axis]));
      return [Math.min(...places), Math.max(...places)];
    });
    this.middle = [(left + right) / 2, (top + bottom) / 2];
    this.centre = [...this.middle];
    this.extent = periods ? [periods[0][0], periods[1][1]] : [right - left, bottom - top];
    this.resize();
  }

  resize() {
    const { canvas, game, thumbnail } = this;
    this.pixels = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = this.pixels.map((side) => Math.round(side * devicePixelRatio));
    const style = getComputedStyle(canvas), names = ["tray", "card", "hatch", "ink", "rim", "core", "cursor"];
    this.colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    const margin = thumbnail ? 0 : 24, beyond = game.grid.periods ? 2 * BEYOND_SEAM : 0;
    const rooms = [this.pixels, [...this.pixels].reverse()];
    const [upright, sideways] = rooms.map((room) =>
      Math.min(...room.map((side, axis) => Math.max(side - margin, 1) / (this.extent[axis] + beyond))));
    // The view turns a quarter if its tiles would be small, and that makes them much larger.
    // A win takes room from the board, but does not turn it.
    if (!game.solved) this.sideways = !thumbnail && upright * this.smallest < FINGER && sideways > 1.25 * upright;
    this.room = rooms[Number(this.sideways)];
    this.fit = Math.min(this.sideways ? sideways : upright, LARGEST_TILE / this.smallest);
    this.look();
    this.draw(performance.now());
  }

  get scale() {
    return this.fit * this.zoom;
  }

  // The transform from places on the board to points of the canvas.
  get view() {
    const { pixels: [width, height], centre: [x, y], scale, sideways } = this;
    return new DOMMatrix().translate(width / 2, height / 2).rotate(sideways ? 90 : 0).scale(scale).translate(-x, -y);
  }

  // The place on the board under a point of the canvas.
  locate([x, y]) {
    const place = this.view.inverse().transformPoint({ x, y });
    return [place.x, place.y];
  }

  // Zooms by a factor, and brings what was under one point of the canvas under another.
  look(factor = 1, from = [0, 0], to = from) {
    const held = this.locate(from);
    this.zoom = clamp(this.zoom * factor, 1, LARGEST_TILE / this.smallest / this.fit);
    this.centre = this.locate(to).map((now, axis) => {
      const moved = this.centre[axis] + held[axis] - now, middle = this.middle[axis];
      const slack = Math.max(0, (this.extent[axis] - (this.room[axis] - 24) / this.scale) / 2);
      return this.game.grid.periods ? moved : clamp(moved, middle - slack, middle + slack);
    });
    this.spots = this.tiles.flatMap((tile) => this.copies(tile));
    this.redraw();
  }

  // Where a tile is drawn. On a wrapping board that is once near the centre, and faintly beyond the seams.
  copies(tile) {
    const { centre, extent, game: { grid: { periods } } } = this;
    if (!periods) return [{ tile, x: tile.x, y: tile.y }];
    const laps = (from, axis) => Math.round((centre[axis] - from) / extent[axis] - 0.001);
    const copies = [];
    for (const down of [0, -1, 1]) {
      const rows = laps(tile.y, 1) + down, y = tile.y + rows * extent[1], slid = tile.x + rows * periods[1][0];
      for (const across of [0, -1, 1]) {
        const x = slid + (laps(slid, 0) + across) * extent[0];
        const beyond = Math.max(Math.abs(x - centre[0]) - extent[0] / 2, Math.abs(y - centre[1]) - extent[1] / 2);
        if (beyond < BEYOND_SEAM + tile.inradius) copies.push({ tile, x, y, faint: Boolean(down || across) });
      }
    }
    return copies;
  }

  cellAt(point) {
    const [u, v] = this.locate(point);
    const holds = ({ tile, x, y }) => tile.edges.every(([a, b]) =>
      (b[0] - a[0]) * (v - y - a[1]) - (b[1] - a[1]) * (u - x - a[0]) >= -0.001);
    return this.spots.find(holds)?.tile.cell ?? null;
  }

  // Shows the cursor, or moves it to the nearest tile in a direction and keeps it in view.
  moveCursor(dx, dy) {
    if (this.sideways) [dx, dy] = [dy, -dx];
    const from = this.spots.find(({ tile, faint }) => !faint && tile.cell === (this.cursor ?? this.game.level.server));
    const cost = ({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy, aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
      return ahead > 0.1 && aside < 2 * ahead ? ahead + 1.2 * aside : Infinity;
    };
    const to = this.cursor === null ? from : this.spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
    this.cursor = to.tile.cell;
    if (this.zoom > 1) this.centre = [to.x, to.y];
    this.look();
  }

  // Starts the animations that take the picture to the game's position.
  follow() {
    const { game, litAt } = this, now = REDUCED_MOTION.matches ? -Infinity : performance.now();
    for (const tile of this.tiles) {
      const turned = game.steps[tile.cell] - tile.steps;
      if (!turned) continue;
      tile.lag = (this.lagOf(tile, performance.now()) + turned) % tile.sides.length;
      Object.assign(tile, { steps: game.steps[tile.cell], turnedAt: now });
    }
    this.litAt = new Map();
    const pace = Math.min(INK_MS, 600 / this.depth);
    for (const [cell, { parent }] of game.lit) {
      const arrives = Math.max(this.litAt.get(parent) + pace, now + TURN_MS / 2);
      this.litAt.set(cell, litAt.get(cell) ?? arrives);
    }
    this.wonAt = game.solved ? this.wonAt ?? now + TURN_MS : null;
    if (game.solved) this.look(1 / this.zoom);
    this.redraw();
  }

  // A locked tile shakes instead of turning.
  shake(cell) {
    if (REDUCED_MOTION.matches) return;
    Object.assign(this.tiles.find((tile) => tile.cell === cell), { lag: -0.15, turnedAt: performance.now() });
    this.redraw();
  }

  get depth() {
    return [...this.game.lit.values()].at(-1).depth + 1;
  }

  lagOf({ lag, turnedAt }, now) {
    return lag * (1 - settle(clamp((now - turnedAt) / TURN_MS)));
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw(performance.now());
    });
  }

  close() {
    cancelAnimationFrame(this.frame);
  }

  // How far an animation has come, from 0 to 1. An unfinished one asks for another frame.
  progress(now, start, duration) {
    if (now < start + duration) this.redraw();
    return clamp((now - start) / duration);
  }

  inked(cell, now) {
    return this.litAt.has(cell) ? this.progress(now, this.litAt.get(cell), INK_MS) : 0;
  }

  // The corners of a box round the tiles that look different since they were drawn, or null if none does.
  // After a change of view, the box is the whole canvas.
  changedArea(now) {
    const { game } = this, fresh = !this.spots[0].drawn;
    const win = this.wonAt !== null && this.progress(now, this.wonAt, FADE_MS + LIGHT_MS);
    const changed = this.spots.filter((spot) => {
      const { tile, drawn } = spot, { cell } = tile, turn = this.progress(now, tile.turnedAt, TURN_MS);
      spot.drawn = [tile.steps, turn, this.inked(cell, now), game.links[cell], game.locks[cell], cell === this.cursor, win];
      return spot.drawn.some((value, place) => value !== drawn?.[place]);
    });
    if (fresh) return [-1, 1].map((way) => this.centre.map((middle, axis) => middle + (way * this.room[axis]) / 2 / this.scale));
    if (!changed.length) return null;
    const places = [changed.map(({ x }) => x), changed.map(({ y }) => y)];
    return [places.map((all) => Math.min(...all) - REACH), places.map((all) => Math.max(...all) + REACH)];
  }

  // Only what has changed is drawn, so that a turn is as quick on a large board as on a small one.
  draw(now) {
    const area = this.changedArea(now);
    if (!area) return;
    const pen = this.canvas.getContext("2d"), { centre, extent } = this, [[left, top], [right, bottom]] = area;
    const view = new DOMMatrix().scale(devicePixelRatio).multiply(this.view);
    const [from, to] = area.map(([x, y]) => view.transformPoint({ x, y }));
    const wholePixels = [from.x, from.y, to.x - from.x, to.y - from.y].map(Math.round);
    pen.save();
    pen.beginPath();
    pen.rect(...wholePixels);
    pen.clip();
    pen.clearRect(...wholePixels);
    pen.setTransform(view);
    pen.lineCap = pen.lineJoin = "round";
    const seen = this.spots.filter(({ x, y }) => x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH);
    if (this.game.grid.periods) {
      // The copies are drawn in full and then faded, so that their layers do not show through each other.
      const [width, height] = extent.map((side) => side + 2 * BEYOND_SEAM), frame = new Path2D();
      frame.roundRect(centre[0] - width / 2, centre[1] - height / 2, width, height, 0.4);
      this.drawTiles(pen, seen.filter(({ faint }) => faint), now);
      pen.globalCompositeOperation = "destination-in";
      fill(pen, frame, this.game.solved ? "#0003" : "#0006");
      pen.globalCompositeOperation = "source-over";
    }
    this.drawTiles(pen, seen.filter(({ faint }) => !faint), now);
    pen.restore();
  }

  drawTiles(pen, spots, now) {
    const { game, colours, cable } = this;
    const faces = game.level.size.startsWith("cube") ? CUBE_SHADES.map(() => new Path2D()) : [];
    const won = this.wonAt === null ? 0 : this.progress(now, this.wonAt, FADE_MS);
    const [tray, cards, locked, walls, cursor, hollow, ink] = Array.from({ length: 7 }, () => new Path2D());
    for (const spot of spots) {
      const { cell } = spot.tile, inked = this.inked(cell, now);
      this.addCard(tray, spot, -GAP, GAP);
      this.addCard(cards, spot);
      if (faces.length) this.addCard(faces[cell % 3], spot);
      this.addWalls(walls, spot);
      if (game.locks[cell]) this.addCard(locked, spot);
      if (cell === this.cursor) this.addCard(cursor, spot);
      if (inked < 1) this.addCables(hollow, spot, now, 1);
      if (inked > 0) this.addCables(ink, spot, now, inked);
    }

    // At a win the lower layers fade first, so that they do not show through the upper ones.
    pen.globalAlpha = (1 - won) ** 6;
    fill(pen, tray, colours.tray);
    pen.globalAlpha = (1 - won) ** 3;
    fill(pen, cards, colours.card);
    faces.forEach((face, kind) => fill(pen, face, `color-mix(in srgb, ${colours.hatch} ${100 * CUBE_SHADES[kind]}%, transparent)`));
    pen.save();
    pen.clip(locked);
    stroke(pen, this.hatching(), colours.hatch, 0.045);
    pen.restore();
    stroke(pen, walls, colours.ink, WALL);
    stroke(pen, cursor, colours.cursor, 0.06);
    pen.globalAlpha = 1 - won;
    // Every rim is drawn before any core, so that hollow cables join without a line across them.
    stroke(pen, hollow, colours.rim, cable);
    stroke(pen, hollow, colours.core, cable - 2 * RIM);
    stroke(pen, ink, colours.ink, cable);
    for (const spot of spots.filter(({ tile }) => game.isComputer(tile.cell))) {
      const lit = this.inked(spot.tile.cell, now) > 0.5, desk = this.desk(spot, now);
      fill(pen, this.box(desk, 0.45, 0.4), lit ? colours.ink : colours.rim);
      fill(pen, this.box(desk, 0.45, 0.4, lit ? 0.062 * spot.tile.icon : RIM), lit ? LAMP : colours.core);
    }
    pen.globalAlpha = 1;

    if (won) {
      stroke(pen, ink, glow(this.hue, 1, 0.25 * won), WON_CABLE * cable);
      this.drawLight(pen, spots, now, WON_CABLE * cable);
    }
    for (const spot of spots.filter(({ tile }) => tile.cell === game.level.server)) {
      const down = this.sideways ? "x" : "y";
      fill(pen, this.box(spot, 0.51, 0.51), SERVER);
      for (const bar of [-0.125, 0, 0.125]) {
        fill(pen, this.box({ ...spot, [down]: spot[down] + bar * spot.tile.icon }, 0.29, 0.056), "#fffaf0");
      }
    }
  }

  // On a won board, light flows out from the server and changes its colour on the way.
  drawLight(pen, spots, now, width) {
    const { game, hue, depth: farthest } = this;
    const front = this.progress(now, this.wonAt + FADE_MS / 2, LIGHT_MS) * farthest, lamps = new Path2D();
    for (const spot of spots) {
      const { cell, sides, arms } = spot.tile, { depth, entry } = game.lit.get(cell), path = new Path2D();
      if (front <= depth) continue;
      const { angle, length } = arms[sides.findIndex(({ bit }) => bit === entry)] ?? { angle: 0, length: 0 };
      const inlet = [spot.x + length * Math.cos(angle), spot.y + length * Math.sin(angle)];
      const colour = pen.createRadialGradient(...inlet, 0, ...inlet, 1.4 * spot.tile.inradius);
      for (const stop of [0, 1]) colour.addColorStop(stop, glow(hue, (depth + stop) / farthest));
      this.addCables(path, spot, now, clamp(front - depth));
      stroke(pen, path, colour, width);
      if (game.isComputer(cell) && front > depth + 0.5) lamps.addPath(this.box(spot, 0.4, 0.35));
    }
    fill(pen, lamps, WON_LAMP);
  }

  // Where a computer is. On a small tile it stands back, to show more of its cable.
  desk({ tile, x, y }, now) {
    const [[u, v]] = this.cableEnds(tile, now), { length } = tile.arms[0];
    const back = (clamp(12 * (0.49 - length)) * (tile.sides.length === 3 ? 0.36 : 0.2) * length) / Math.hypot(u, v);
    return { tile, x: x - back * u, y: y - back * v };
  }

  // An upright box with round corners. Its sides are shares of the tile's icon size.
  box({ tile: { icon }, x, y }, across, down, inset = 0) {
    const [width, height] = (this.sideways ? [down, across] : [across, down]).map((share) => share * icon - 2 * inset);
    const path = new Path2D();
    path.roundRect(x - width / 2, y - height / 2, width, height, Math.max(0, 0.11 * icon - inset));
    return path;
  }

  addCard(path, { tile: { corners, inradius }, x, y }, inset = GAP, radius = 0.2 * inradius) {
    const points = corners.map(([u, v]) => [x + u * (1 - inset / inradius), y + v * (1 - inset / inradius)]);
    const start = points[0].map((first, axis) => mix(first, points.at(-1)[axis], 0.5));
    path.moveTo(...start);
    points.forEach((point, place) => path.arcTo(...point, ...around(points, place + 1), radius));
    path.lineTo(...start); // Chromium's closePath takes longer the longer the path is
  }

  addWalls(path, { tile: { cell, sides, edges }, x, y }) {
    edges.forEach(([from, to], place) => {
      if (!(this.game.level.walls[cell] & sides[place].bit)) return;
      const along = (share) => [x + mix(from[0], to[0], share), y + mix(from[1], to[1], share)];
      path.moveTo(...along(0.15));
      path.lineTo(...along(0.85));
    });
  }

  hatching() {
    const path = new Path2D(), step = HATCH_STEP, [x, y] = this.centre;
    const reach = Math.max(...this.pixels) / this.scale;
    for (let sum = Math.round((x + y - reach) / step) * step; sum < x + y + reach; sum += step) {
      path.moveTo(sum - y + reach, y - reach);
      path.lineTo(sum - y - reach, y + reach);
    }
    return path;
  }

  // Where a tile's cables end, from its centre. The one through which the server feeds it comes first.
  cableEnds(tile, now) {
    const { game } = this, { cell, sides, arms } = tile, lag = this.lagOf(tile, now);
    const short = 1 - 0.14 * arms[0].length - (GAP + this.cable / 2) / arms[0].length; // of a loose cable
    const entry = game.lit.get(cell)?.entry, ends = [];
    sides.forEach(({ bit }, place) => {
      if (!(game.tiles[cell] & bit)) return;
      // A turning cable swings from one side's end to the next, which also suits a slanted cube's face.
      const behind = Math.floor(place - lag), part = place - lag - behind;
      const from = around(arms, behind), to = around(arms, behind + 1);
      const angle = from.angle + part * ((to.angle - from.angle + 2 * Math.PI) % (2 * Math.PI));
      const joined = game.links[cell] & bit ? clamp(1 - 4 * Math.abs(lag)) : 0;
      const length = mix(from.length, to.length, part) * mix(short, 1, joined);
      ends[bit === entry ? "unshift" : "push"]([length * Math.cos(angle), length * Math.sin(angle)]);
    });
    return ends;
  }

  // Adds a share of a tile's cables, as far as the ink or the light has come.
  addCables(path, { tile, x, y }, now, share) {
    const { game } = this, { cell } = tile, ends = this.cableEnds(tile, now), entry = game.lit.get(cell)?.entry;
    const at = ([u, v], part) => [x + u * part, y + v * part];
    if (ends.length === 2 && cell !== game.level.server) {
      // This is the first part of the quadratic curve whose control point is the centre.
      const [first, last] = ends, rest = 1 - share;
      path.moveTo(...at(first, 1));
      path.quadraticCurveTo(...at(first, rest), ...at(first.map((u, axis) => u * rest ** 2 + last[axis] * share ** 2), 1));
      return;
    }
    ends.forEach((end, place) => {
      const [start, stop] = place === 0 && entry ? [1, clamp(1 - 2 * share)] : [0, 2 * share - 1];
      if (stop < 0) return;
      path.moveTo(...at(end, start));
      path.lineTo(...at(end, stop));
    });
  }
}
