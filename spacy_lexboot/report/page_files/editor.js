/* The lists of terms, patterns and decisions, the panel of details, and their keys. */

const lexiconData = dataPart("lexicon");
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("-", " ");
const isSame = (a, b) => a && b && a.label === b.label && a.term === b.term && a.pattern === b.pattern;

/* A label's rows become objects when they are first needed. */
function itemsOf(label, view) {
  const columns = lexiconData().columns[view];
  label[view] ??= lexiconData().rows[model.labels.indexOf(label)][view].map((row, place) => {
    const item = { label: label.name, term: "", pattern: "", rank: place + 1 };
    row.forEach((value, at) => (item[columns[at]] = value));
    item.under = view === "terms" && (item.score < model.cut || item.origin === "rejected");
    item.listed = !item.under;
    return item;
  });
  return label[view];
}

const table = new Table(byId("table"), showDetail);
const plot = new Plot(byId("plot"), reveal);
const memories = {}; // each view's search and filter, and each list's sort and position
const memoryOf = (...names) => (memories[names] ??= {});
const listMemory = () => memoryOf(route.view, route.view === "decisions" ? "" : route.label);

function verdict(item) {
  const { decision } = decisions.get(item);
  if (labelNamed(decision)) return element("b", { class: "relabel" }, `→ ${decision}`);
  return element("b", { class: decision }, decision);
}

const polarityOf = (item) => decisions.get(item).polarity || (route.view === "terms" && item.polarity) || "";
const figure = (name, field, width, needs, format = count) => ({
  name, width, needs, number: true, largestFirst: field !== "rank",
  value: (item) => item[field],
  show: (item) => format(item[field]),
});
const words = (name, width, value, show, needs) => ({ name, width, value, show, needs });
const WIDEST = "minmax(0, 1fr)";
const RANK = figure("Rank", "rank", "62px", 560);
const SCORE = figure("Score", "score", "66px", 420, (score) => score.toFixed(3));
const MENTIONS = figure("Mentions", "frequency", "88px", 500);
const DECISION = { ...words("Decision", "116px", (item) => decisions.get(item).decision, verdict), largestFirst: true };
const POLARITY = words("Polarity", "78px", polarityOf, (item) =>
  element(decisions.get(item).polarity ? "b" : "span", { class: polarityOf(item) }, polarityOf(item)),
);
const TERM = words("Term", WIDEST, (item) => item.term, (item) => {
  const note = item.origin === "learned" ? item.variants.join(", ") : item.origin;
  return element("span", {}, element("bdi", {}, item.term), element("small", {}, note));
});
const statusOf = (item) => (!decisions.isNew(item) ? "in the model" : item.decision || item.polarity ? "new" : "taken back");
const COLUMNS = {
  terms: [RANK, TERM, SCORE, MENTIONS, DECISION],
  opinionTerms: [RANK, TERM, SCORE, MENTIONS, POLARITY, DECISION],
  patterns: [
    RANK, words("Pattern", WIDEST, (item) => item.pattern), SCORE,
    figure("Members", "members", "88px", 680), figure("Terms", "terms", "70px", 760), MENTIONS, DECISION,
  ],
  decisions: [
    words("Term or pattern", WIDEST, (item) => item.term || item.pattern, (item) => element("bdi", {}, item.term || item.pattern)),
    words("Label", "130px", (item) => item.label, undefined, 600), POLARITY, DECISION,
    words("Status", "110px", statusOf, undefined, 460),
  ],
};

/* The items that have a word which starts with the search, and first any that is the search. */
function matches(label) {
  const { search = "", filter = "all" } = memoryOf(route.view);
  const query = searchable(search).trim();
  let items = label ? itemsOf(label, route.view) : decisions.all().map((item) => ({ ...item, listed: true }));
  if (filter !== "all") items = items.filter((item) => item.under === (filter === "under"));
  if (!query) return items;
  const starts = new RegExp(`(?<![\\p{LC}\\p{N}])${RegExp.escape(query)}`, "u");
  const spellings = (item) => (item.spellings ??= [item.term || item.pattern, ...(item.variants ?? [])].map(searchable));
  const found = items.filter((item) => spellings(item).some((text) => starts.test(text)));
  return found.sort((a, b) => spellings(b).includes(query) - spellings(a).includes(query));
}

function showList() {
  const { view } = route;
  const label = model.labels[route.label];
  const listing = view === "decisions";
  const { search = "", filter = "all" } = memoryOf(view);
  [byId("search").value, byId("show").value] = [search, filter];
  byId("tables").style.setProperty("--label", label.color);
  byId("labels").hidden = listing;
  byId("forget").hidden = !listing;
  byId("add").hidden = view === "patterns";
  byId("show").hidden = byId("plot-card").hidden = view !== "terms";
  for (const [place, other] of listing ? [] : model.labels.entries()) {
    const button = byId("labels").children[place];
    const size = view === "terms" ? other.trusted : lexiconData().rows[place].patterns.length;
    button.ariaPressed = other === label;
    button.lastChild.textContent = search ? `${count(matches(other).length)} found` : count(size);
  }
  if (view === "terms") plot.draw({ ...label, terms: itemsOf(label, view) }, model.cut);
  table.show(COLUMNS[view === "terms" && label.opinion ? "opinionTerms" : view], matches(listing ? null : label), listMemory());
  byId("shown").textContent = `${count(table.items.length)} listed`;
}

function narrow(changes) {
  Object.assign(memoryOf(route.view), changes);
  for (const place of ["", ...model.labels.keys()]) Object.assign(memoryOf(route.view, place), { place: 0, scroll: 0 });
  showList();
  const query = searchable(changes.search ?? "").trim();
  if (query) table.select(table.items.findIndex((item) => item.spellings.includes(query)));
}

/* Go to a term or a pattern, even one that the search or the view hides. */
function reveal(subject) {
  const find = () => table.items.findIndex((item) => isSame(item, subject));
  if (find() < 0 && route.view !== "decisions") {
    go({ label: labelNames.indexOf(subject.label), view: subject.pattern ? "patterns" : "terms" });
    if (find() < 0) narrow({ search: "", filter: "all" });
  }
  if (find() >= 0) table.select(find());
}

function factsOf(item) {
  if (route.view === "decisions") return [item.label, statusOf(item)];
  if (item.pattern) return [item.terms ? `It extracts ${counted(item.terms, "term")}, of which ${item.label} has ${count(item.members)}` : "rejected"];
  const opinions = item.praising + item.complaining > 0 && `praised in ${counted(item.praising, "review")}, criticised in ${count(item.complaining)}`;
  return [item.unit, item.under && item.origin === "learned" ? "under the cut" : item.origin, opinions];
}

function showDetail(item) {
  if (route.view === "terms") plot.mark(item);
  byId("actions").hidden = !item;
  byId("name").textContent = item ? item.term || item.pattern : "Nothing to list";
  byId("facts").textContent = item ? factsOf(item).filter(Boolean).join(" · ") : "";
  if (item) showActions(byId("actions"), item);
  if (isSame(item, byId("more").item) && item.rank === byId("more").item.rank) return;
  byId("more").item = item;
  const part = (heading, nodes) => (nodes?.length ? [element("h4", {}, heading), ...nodes] : []);
  const chip = (text) => element("code", {}, text);
  const own = item?.pattern ? patternDetails(item, itemsOf(labelNamed(item.label), "terms")) : undefined;
  byId("more").replaceChildren(
    ...part("Its terms", own?.terms.map(chip)),
    ...part("Examples", own?.examples ?? item?.examples?.map((number) => quoteOf(number))),
    ...part("Patterns behind it", item?.patterns?.map((number) => chip(lexiconData().patterns[number]))),
    ...part("Other spellings", item?.variants?.map(chip)),
  );
}

function refreshList() {
  if (route.view === "decisions") return showList();
  table.draw();
  showDetail(table.current);
}

const move = (steps) => table.select(table.place + steps);
const onCurrent = (action) => () => table.current && action(table.current);
const decideAndMove = (decision) => onCurrent((item) => {
  if (item.pattern && decision !== "reject") return;
  decide(item, decision);
  if (route.view !== "decisions") move(1);
});
const turn = (steps) => go({ label: (route.label + steps + labelNames.length) % labelNames.length });

const KEYS = {
  j: () => move(1), ArrowDown: () => move(1), PageDown: () => move(table.pageSize), End: () => move(Infinity),
  k: () => move(-1), ArrowUp: () => move(-1), PageUp: () => move(-table.pageSize), Home: () => move(-Infinity),
  a: decideAndMove("accept"), r: decideAndMove("reject"), c: onCurrent((item) => decisions.change(item, UNDECIDED)),
  p: onCurrent((item) => labelAfter(item).opinion && polarise(item, "positive")),
  n: onCurrent((item) => labelAfter(item).opinion && polarise(item, "negative")),
  u: () => undo(), d: () => download(), "[": () => turn(-1), "]": () => turn(1), "/": () => byId("search").select(),
  ...Object.fromEntries(labelNames.slice(0, 9).map((name, place) => [place + 1, decideAndMove(name)])),
};

// Only the list takes these keys, and it has the focus only once the reader has gone into it.
byId("table").addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type brackets, may be reported as Ctrl and Alt together.
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (shortcut || event.isComposing || !action || event.target !== byId("table")) return;
  event.preventDefault();
  action();
});
byId("search").onkeydown = (event) => {
  if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
  event.preventDefault();
  byId("table").focus({ preventScroll: true });
};
byId("search").oninput = ({ target }) => narrow({ search: target.value });
byId("show").onchange = ({ target }) => narrow({ filter: target.value });
byId("add").onclick = () => askForTerm(byId("search").value);
byId("forget").onclick = () => confirm("Discard the new decisions in this browser? Files and models keep theirs.") && decisions.discard();
for (const [label, { name, color }] of model.labels.entries()) {
  const attributes = { style: `--label: ${color}`, onclick: () => go({ label }) };
  byId("labels").append(element("button", attributes, name, element("span", { class: "count" })));
}
