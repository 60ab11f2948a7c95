/* The page: its views, the panel of details, and the keys. */

const data = JSON.parse(byId("data").textContent);
const names = data.labels.map((label) => label.name);
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("-", " ");
const records = (columns, rows) => rows.map((row) => Object.fromEntries(columns.map((name, n) => [name, row[n]])));

/* A label's rows become objects when they are first needed. */
function itemsOf(label, view) {
  label[view] ??= records(data.columns[view], label.rows[view]).map((item, place) =>
    Object.assign(item, {
      label: label.name,
      term: item.term ?? "",
      pattern: item.pattern ?? "",
      rank: place + 1,
      under: view === "terms" && item.score < data.cut,
    }),
  );
  return label[view];
}

const state = { view: "terms", label: data.labels[0] };
const decisions = new Decisions(data.store, showDecisions);
const table = new Table(byId("table"), showDetail);
const plot = new Plot(byId("plot"), reveal);

function verdict(item) {
  const { decision } = decisions.get(item);
  const moved = names.includes(decision);
  return element("b", { class: moved ? "relabel" : decision }, moved ? `→ ${decision}` : decision);
}

const polarityOf = (item) => decisions.get(item).polarity || item.polarity || "";
const figure = (name, field, width, format = count) => ({
  name, width, number: true, largestFirst: field !== "rank",
  value: (item) => item[field],
  show: (item) => format(item[field]),
});
const words = (name, width, value, show) => ({ name, width, value, show });
const RANK = figure("Rank", "rank", "66px");
const SCORE = figure("Score", "score", "70px", (score) => score.toFixed(3));
const MENTIONS = figure("Mentions", "frequency", "88px");
const DECISION = { ...words("Decision", "120px", (item) => decisions.get(item).decision, verdict), largestFirst: true };
const POLARITY = words("Polarity", "78px", polarityOf, (item) =>
  element(decisions.get(item).polarity ? "b" : "span", { class: polarityOf(item) }, polarityOf(item)),
);
const TERM = words("Term", "minmax(90px, 1fr)", (item) => item.term, (item) => {
  const note = item.origin === "learned" ? item.variants.join(", ") : item.origin;
  return element("span", {}, element("bdi", {}, item.term), element("small", {}, note));
});
const COLUMNS = {
  terms: [RANK, TERM, SCORE, MENTIONS, DECISION],
  opinionTerms: [RANK, TERM, SCORE, MENTIONS, POLARITY, DECISION],
  patterns: [
    RANK, words("Pattern", "minmax(90px, 1fr)", (item) => item.pattern), SCORE,
    figure("Members", "members", "88px"), figure("Terms", "terms", "70px"), MENTIONS, DECISION,
  ],
  decisions: [
    figure("Order", "rank", "70px"), words("Label", "130px", (item) => item.label),
    words("Term or pattern", "minmax(90px, 1fr)", (item) => item.term || item.pattern), POLARITY, DECISION,
  ],
};

const standing = () => decisions.all().filter(({ decision, polarity }) => decision || polarity);

function matches(label) {
  const query = searchable(byId("search").value).trim();
  const wanted = state.view === "terms" ? byId("show").value : "all";
  const items = label
    ? itemsOf(label, state.view)
    : standing().map(({ label, term, pattern }, place) => ({ label, term, pattern, rank: place + 1 }));
  return items.filter((item) => {
    if (wanted !== "all" && item.under !== (wanted === "under")) return false;
    return !query || (item.text ??= searchable([item.term, item.pattern, ...(item.variants ?? [])].join("\n"))).includes(query);
  });
}

function show(changes = {}) {
  const { view, label } = Object.assign(state, changes);
  history.replaceState(null, "", `#${view}-${data.labels.indexOf(label)}`);
  const sheet = view in COLUMNS ? "tables" : view;
  document.querySelectorAll("main").forEach((main) => (main.hidden = main.id !== sheet));
  for (const button of byId("views").children) button.ariaPressed = button.dataset.view === view;
  if (sheet !== "tables") return;

  const listing = view === "decisions";
  byId("tables").style.setProperty("--label", label.color);
  byId("labels").hidden = listing;
  byId("forget").hidden = !listing;
  byId("show").hidden = byId("plot-card").hidden = view !== "terms";
  data.labels.forEach((other, place) => {
    const button = byId("labels").children[place];
    const size = view === "terms" ? other.trusted : other.rows.patterns.length;
    button.ariaPressed = other === label;
    button.lastChild.textContent = !listing && byId("search").value ? `${count(matches(other).length)} found` : count(size);
  });
  if (view === "terms") plot.draw({ ...label, terms: itemsOf(label, view) }, data.cut);
  table.setColumns(COLUMNS[view === "terms" && label.opinion ? "opinionTerms" : view]);
  table.setItems(matches(listing ? null : label));
  byId("shown").textContent = `${count(table.items.length)} listed`;
}

/* Go to a term or a pattern, even one that the search or the view hides. */
function reveal(subject) {
  const find = () =>
    table.items.findIndex((item) => ["label", "term", "pattern"].every((field) => item[field] === subject[field]));
  if (find() < 0) {
    byId("search").value = "";
    byId("show").value = "all";
    const label = data.labels[names.indexOf(subject.label)];
    show(state.view === "decisions" ? {} : { label, view: subject.pattern ? "patterns" : "terms" });
  }
  table.select(find());
}

function factsOf(item) {
  if (state.view === "decisions") return [item.label];
  if (item.pattern) return [`It extracts ${count(item.terms)} terms, and ${count(item.members)} of them are ${item.label}`];
  const origin = item.origin === "learned" ? `learned in round ${item.round}` : item.origin;
  const opinions = item.positive + item.negative && `${count(item.positive)} praised, ${count(item.negative)} criticised`;
  return [item.unit, item.under ? "under the cut" : origin, opinions];
}

function showDetail(item) {
  if (state.view === "terms") plot.mark(item);
  byId("actions").hidden = !item;
  byId("name").textContent = item ? item.term || item.pattern : "Nothing to list";
  byId("facts").textContent = item ? factsOf(item).filter(Boolean).join(" · ") : "";
  const part = (heading, nodes) => (nodes?.length ? [element("h2", {}, heading), ...nodes] : []);
  const chip = (text) => element("code", {}, text);
  const example = ([before, text, after]) =>
    element("p", { class: "example", dir: "auto" }, before, element("mark", {}, text), after);
  byId("more").replaceChildren(
    ...part("Examples", item?.examples?.map(example)),
    ...part("Patterns behind it", item?.patterns?.map((number) => chip(data.patterns[number]))),
    ...part("Other spellings", item?.variants?.map(chip)),
  );
  if (!item) return;
  const { decision, polarity } = decisions.get(item);
  byId("accept").hidden = byId("relabel").hidden = Boolean(item.pattern);
  byId("polarity").hidden = !takesPolarity(item);
  byId("accept").ariaPressed = decision === "accept";
  byId("reject").ariaPressed = decision === "reject";
  byId("relabel").selectedIndex = names.indexOf(decision) + 1;
  byId("polarity").value = polarity;
}

function showDecisions() {
  byId("decided").textContent = count(standing().length);
  byId("unsaved").hidden = decisions.storable;
  table.draw();
  if (table.current) showDetail(table.current);
}

function takesPolarity(item) {
  const { decision } = decisions.get(item);
  return !item.pattern && data.labels[names.indexOf(names.includes(decision) ? decision : item.label)].opinion;
}

function decide(decision, advance = true) {
  const item = table.current;
  if (!item || decision === undefined || (item.pattern && decision !== "reject")) return;
  const stays = decision === "accept" || decision === item.label;
  const keepsPolarity = stays || data.labels[names.indexOf(decision)]?.opinion;
  decisions.change(item, { decision: stays ? "accept" : decision, ...(keepsPolarity ? {} : { polarity: "" }) });
  if (advance) move(1);
}

const move = (steps) => table.select(table.place + steps);
const clear = () => table.current && decisions.change(table.current, { decision: "", polarity: "" });
const polarise = (polarity) => table.current && takesPolarity(table.current) && decisions.change(table.current, { polarity });
const turn = (steps) => show({ label: data.labels.at((data.labels.indexOf(state.label) + steps) % names.length) });
const undo = (subject = decisions.undo()) => subject && reveal(subject);
const download = () => decisions.download(names);

const KEYS = {
  j: () => move(1), ArrowDown: () => move(1), PageDown: () => move(table.pageSize), End: () => move(Infinity),
  k: () => move(-1), ArrowUp: () => move(-1), PageUp: () => move(-table.pageSize), Home: () => move(-Infinity),
  a: () => decide("accept"), r: () => decide("reject"), c: clear, u: undo, d: download,
  p: () => polarise("positive"), n: () => polarise("negative"),
  "[": () => turn(-1), "]": () => turn(1), "/": () => byId("search").select(),
  ...Object.fromEntries(names.slice(0, 9).map((name, place) => [place + 1, () => decide(name)])),
};

addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type brackets, may be reported as Ctrl and Alt together.
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || event.isComposing || byId("tables").hidden) return;
  let action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (event.target.matches("input")) action = ["Enter", "ArrowDown"].includes(event.key) && (() => {});
  if (!action || (event.target.matches("select") && event.key.length > 1)) return;
  event.preventDefault();
  byId("table").focus({ preventScroll: true });
  action();
});

for (const [place, label] of data.labels.entries()) {
  const button = element("button", { style: `--label: ${label.color}` }, label.name, element("span", { class: "count" }));
  button.onclick = () => show({ label });
  byId("labels").append(button);
  byId("relabel").append(element("option", {}, `${place + 1} ${label.name}`));
}
byId("relabel").prepend(element("option", { disabled: "" }, "Relabel…"));
for (const button of byId("views").children) button.onclick = () => show({ view: button.dataset.view });
byId("search").oninput = byId("show").onchange = () => show();
byId("accept").onclick = () => decide("accept");
byId("reject").onclick = () => decide("reject");
byId("relabel").onchange = ({ target }) => decide(names[target.selectedIndex - 1], false);
byId("polarity").onchange = ({ target }) => polarise(target.value);
byId("clear").onclick = clear;
byId("download").onclick = download;
byId("forget").onclick = () => {
  if (!confirm("Remove all the decisions from this browser? Files and models keep theirs.")) return;
  decisions.empty();
  show();
};

const [, view, place] = location.hash.match(/^#(terms|patterns|opinions|reviews|decisions)-(\d+)$/) ?? [];
show({ view: view ?? "terms", label: data.labels[place] ?? state.label });
showDecisions();
byId("table").focus({ preventScroll: true });
