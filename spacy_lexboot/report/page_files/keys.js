/* The keys of the editor's lists. Only a list takes them, and it has the focus only once the reader goes into it. */

let passed = null; // the item that the last key decided on and moved past

const move = (steps) => table.select(table.place + steps);

function turnLabel(steps) {
  if (route.view !== "decisions") go({ label: (route.label + steps + labelNames.length) % labelNames.length });
}

function decideAndMove(item, decision) {
  if (item.pattern && decision !== "reject") return;
  decide(item, decision);
  if (route.view === "decisions") return;
  move(1);
  passed = { item, next: table.current };
}

const MOVING_KEYS = {
  j: () => move(1),
  k: () => move(-1),
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  PageDown: () => move(table.pageSize),
  PageUp: () => move(-table.pageSize),
  End: () => move(Infinity),
  Home: () => move(-Infinity),
};

/* These act once, however long they are held. */
const PAGE_KEYS = {
  u: () => undo(),
  d: () => decisions.download(),
  "[": () => turnLabel(-1),
  "]": () => turnLabel(1),
  "/": () => byId("search").select(),
};
const DECIDING_KEYS = {
  a: (item) => decideAndMove(item, "accept"),
  r: (item) => decideAndMove(item, "reject"),
  p: (item) => labelAfter(item).opinion && polarise(item, "positive"),
  n: (item) => labelAfter(item).opinion && polarise(item, "negative"),
  // Straight after a decision, it is that one that the reader wants cleared, and not the next row's.
  c: (item, justDecided = item) => {
    reveal(justDecided);
    decisions.change(justDecided, UNDECIDED);
  },
};
for (const [place, name] of labelNames.slice(0, 9).entries()) {
  DECIDING_KEYS[place + 1] = (item) => decideAndMove(item, name);
}

byId("table").addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type brackets, may be reported as Ctrl and Alt together.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = MOVING_KEYS[key] ?? PAGE_KEYS[key] ?? DECIDING_KEYS[key];
  if (isShortcut || event.isComposing || !action || event.target !== byId("table")) return;
  event.preventDefault();
  if (event.repeat && !MOVING_KEYS[key]) return;
  const justDecided = passed?.next === table.current ? passed?.item : undefined;
  passed = null;
  if (table.current || !DECIDING_KEYS[key]) action(table.current, justDecided);
});
addEventListener("pointerdown", () => (passed = null));

byId("search").onkeydown = (event) => {
  if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
  event.preventDefault();
  byId("table").focus({ preventScroll: true });
};
