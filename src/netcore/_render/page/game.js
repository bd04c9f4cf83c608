// The rules, the clock and saving. All that they know of a board comes from the levels JSON.
const SAVE_VERSION = 1;

// A game is a level and a list of moves: ["turn", cell, steps], ["lock", cell] or ["restart"].
class Game {
  constructor(level, grid) {
    this.level = level;
    this.grid = grid;
    this.runningSince = null;
    Object.assign(this, { moves: [], played: 0, milliseconds: 0, stars: 0 }, Game.saved(level));
    this.replay();
  }

  // A save is kept under the board's ID, so it stays with its board in a new edition of the page.
  static key(level) {
    return `net/${SAVE_VERSION}/${level.id}`;
  }

  static saved(level) {
    try {
      return JSON.parse(localStorage.getItem(Game.key(level)));
    } catch {
      return null;
    }
  }

  // Returns false if the browser's storage is full or switched off.
  save() {
    const { moves, played, stars, elapsed: milliseconds } = this;
    try {
      localStorage.setItem(Game.key(this.level), JSON.stringify({ moves, played, milliseconds, stars }));
      return true;
    } catch {
      return false;
    }
  }

  play(...move) {
    this.moves.splice(this.played, Infinity, move);
    this.step(1);
  }

  // Undoes a move for -1, and redoes one for 1.
  step(by) {
    this.played = Math.max(0, Math.min(this.played + by, this.moves.length));
    this.replay();
    if (this.solved) this.stars = Math.max(this.stars, this.earned);
  }

  playAgain() {
    Object.assign(this, { moves: [], played: 0, milliseconds: 0 });
    this.replay();
  }

  replay() {
    const moves = this.moves.slice(0, this.played);
    const start = moves.map(([kind]) => kind).lastIndexOf("restart") + 1;
    this.restarted = start > 0;
    this.steps = this.level.tiles.map(() => 0);
    this.locks = this.level.tiles.map(() => false);
    this.turns = 0;
    for (const [kind, cell, steps] of moves.slice(start)) {
      if (kind === "lock") {
        this.locks[cell] = !this.locks[cell];
      } else {
        this.steps[cell] += steps;
        this.turns += 1;
      }
    }
    // A cell's sides go clockwise, so a turn moves each cable to the next entry.
    this.tiles = this.grid.cells.map(({ sides }, cell) =>
      sides.reduce((tile, { bit }, place) =>
        this.level.tiles[cell] & bit ? tile | around(sides, place + this.steps[cell]).bit : tile, 0));
    this.trace();
  }

  // Finds the cables that meet, and the tiles that are lit, in order from the server outwards.
  trace() {
    const { tiles, level: { walls, server }, grid: { cells } } = this;
    this.links = cells.map(({ sides }, cell) =>
      sides.reduce((links, { bit, neighbour, back }) =>
        tiles[cell] & bit & ~walls[cell] && tiles[neighbour] & back ? links | bit : links, 0));
    this.lit = new Map([[server, { depth: 0 }]]);
    let cableEnds = 0;
    for (const [cell, { depth }] of this.lit) {
      for (const { bit, neighbour, back } of cells[cell].sides) {
        if (tiles[cell] & bit) cableEnds += 1;
        if (this.links[cell] & bit && !this.lit.has(neighbour)) {
          this.lit.set(neighbour, { depth: depth + 1, parent: cell, entry: back });
        }
      }
    }
    // A network with one cable fewer than it has tiles has no loop and no loose end.
    const count = tiles.filter(Boolean).length;
    this.solved = this.lit.size === count && cableEnds === 2 * (count - 1);
  }

  isComputer(cell) {
    const tile = this.tiles[cell];
    return tile > 0 && (tile & (tile - 1)) === 0 && cell !== this.level.server;
  }

  get earned() {
    const par = this.level.par ?? Infinity;
    return this.turns <= par && !this.restarted ? 3 : this.turns <= 2 * par ? 2 : 1;
  }

  get elapsed() {
    return this.milliseconds + (this.runningSince === null ? 0 : performance.now() - this.runningSince);
  }

  // The clock runs from the first move to the win, while the player can see the board.
  runClock(watched) {
    this.milliseconds = this.elapsed;
    this.runningSince = watched && this.moves.length && !this.solved ? performance.now() : null;
  }
}

function around(list, place) {
  return list[((place % list.length) + list.length) % list.length];
}
