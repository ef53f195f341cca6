"use strict";
const byId = (id) => document.getElementById(id);
const { cell, symbols, frames } = JSON.parse(byId("data").textContent);
const board = byId("board");
const layer = board.querySelector(".marks");
const cells = [...board.querySelectorAll(".cells > use")];
const last = frames.length - 1;
const hasEvidence = byId("rivals").childElementCount > 0;
const [width, height, ruler] = ["--width", "--height", "--ruler"].map((name) => Number(board.style.getPropertyValue(name)));
const FINGER = 44; // pixels
const LINK_DELAY = 150; // milliseconds; browsers limit how often the address may change
let at = 0;
let zoom = 1;
let linking = null;

// Each change also learns what it replaces, so that it can be undone, and each cell its last frame.
const decidedAt = new Map();
{
  const now = cells.map((use) => use.getAttribute("href"));
  frames.forEach((frame, number) => {
    frame.changes = frame.changes.map(([place, symbol]) => {
      const change = { use: cells[place], before: now[place], after: "#" + symbols[symbol] };
      now[place] = change.after;
      decidedAt.set(change.use, number);
      return change;
    });
  });
}

function paintUpTo(target) {
  const wanted = new Map();
  while (at < target) for (const change of frames[at++].changes) wanted.set(change.use, change.after);
  while (at > target) for (const change of frames[--at].changes) wanted.set(change.use, change.before);
  for (const [use, symbol] of wanted) use.setAttribute("href", symbol);
}

function drawMarks(marks) {
  layer.replaceChildren();
  for (const [x, y, symbol] of marks) {
    const use = document.createElementNS(layer.namespaceURI, "use");
    use.setAttribute("href", "#" + symbols[symbol]);
    use.setAttribute("x", x);
    use.setAttribute("y", y);
    layer.append(use);
  }
}

// Scroll the board alone, and only if the mark is out of sight. The page itself never moves.
function bringIntoSight([x, y]) {
  const axes = [["scrollLeft", x, board.clientWidth], ["scrollTop", y, board.clientHeight]];
  for (const [scroll, start, size] of axes) {
    const room = size - (ruler + cell) * zoom;
    const offset = start * zoom - board[scroll];
    if (offset < 0 || offset > room) board[scroll] = start * zoom - room / 2;
  }
}

function go(target, { follow = true, link = true } = {}) {
  paintUpTo(Math.max(0, Math.min(last, target)));
  const frame = frames[at];
  drawMarks(frame.marks);
  byId("reason").textContent = frame.text;
  byId("technique").textContent = frame.technique;
  byId("count").textContent = `Step ${at} of ${last}`;
  byId("left").textContent = frame.left === null ? "Total not told" : `Mines left: ${frame.left}`;
  byId("slider").value = at;
  byId("first").disabled = byId("back").disabled = at === 0;
  byId("next").disabled = byId("last").disabled = at === last;
  byId("evidence").hidden = at < last || !hasEvidence;
  document.body.classList.toggle("at-the-evidence", !byId("evidence").hidden);
  if (follow && frame.marks.length) bringIntoSight(frame.marks[0]);
  if (link) keepTheLink();
}

// The first change is written at once, and any that crowd behind it after a pause.
function keepTheLink() {
  const hash = `#step=${at}`;
  if (linking !== null || location.hash === hash) return;
  history.replaceState(null, "", hash);
  linking = setTimeout(() => {
    linking = null;
    keepTheLink();
  }, LINK_DELAY);
}

function followTheLink() {
  go(Number(/^#(?:step=)?(\d+)$/.exec(location.hash)?.[1] ?? 0), { link: false });
}

function setZoom(wanted) {
  zoom = Math.max(0.25, Math.min(3, wanted));
  board.style.setProperty("--zoom", zoom);
}

// On a phone a cell is as wide as a finger, unless the whole board nearly is that large anyway.
function firstZoom() {
  const narrow = matchMedia("(max-width: 52rem)").matches;
  const fits = (document.body.clientWidth - (narrow ? 30 : 420)) / (width + ruler);
  const finger = FINGER / cell;
  if (narrow || matchMedia("(pointer: coarse)").matches) return fits > 0.8 * finger ? Math.min(fits, finger) : finger;
  return Math.max(1, Math.min(fits, (innerHeight - 170) / (height + ruler), 1.75));
}

const stops = frames.flatMap((frame, number) => (frame.stop ? [number] : []));
for (const number of stops) {
  const tick = byId("timeline").appendChild(document.createElement("i"));
  tick.className = frames[number].stop;
  tick.style.setProperty("--share", number / (last || 1));
}

const moves = {
  first: () => 0,
  back: () => at - 1,
  next: () => at + 1,
  jump: () => stops.find((number) => number > at) ?? stops[0] ?? at,
  last: () => last,
};
const steppingKeys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", j: "jump", End: "last" };
const panningKeys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

for (const name in moves) byId(name).onclick = () => go(moves[name]());
byId("jump").disabled = !stops.length;
byId("to-end").hidden = !hasEvidence;
byId("to-end").href = `#step=${last}`;
byId("smaller").onclick = () => setZoom(zoom / 1.25);
byId("larger").onclick = () => setZoom(zoom * 1.25);
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("sheet").onclick = ({ target }) => {
  if (target.localName !== "use") return;
  const isCovered = /^#mines-c10\b/.test(target.getAttribute("href"));
  go(decidedAt.get(target) ?? (isCovered ? last : 0), { follow: false });
};
document.onkeydown = (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  const pan = panningKeys[event.key];
  if (event.key in steppingKeys && !event.shiftKey) {
    event.preventDefault();
    go(moves[steppingKeys[event.key]]());
  } else if (pan && (pan[0] || board.scrollHeight > board.clientHeight)) {
    event.preventDefault();
    board.scrollBy(3 * cell * zoom * pan[0], 3 * cell * zoom * pan[1]);
  }
};
addEventListener("hashchange", followTheLink);
setZoom(firstZoom());
followTheLink();
