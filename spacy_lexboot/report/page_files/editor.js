/* The lists of terms, patterns and decisions, and the panel of details. */

const lexiconData = dataPart("lexicon");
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
const listMemory = (label = route.label) => memoryOf(route.view, route.view === "decisions" ? "all" : label);

const spellingsOf = (item) =>
  (item.spellings ??= [item.term || item.pattern, ...(item.variants ?? [])].map(searchable));

/* The items that have a word which starts with the search, and first any that is the search. */
function matches(label) {
  const { search = "", filter = "all" } = memoryOf(route.view);
  const query = searchable(search).trim();
  let items = label ? itemsOf(label, route.view) : decisions.all().map((item) => ({ ...item, listed: true }));
  if (filter !== "all") items = items.filter((item) => item.under === (filter === "under"));
  if (!query) return items;
  const starts = new RegExp(`(?<![\\p{LC}\\p{N}])${RegExp.escape(query)}`, "u");
  const found = items.filter((item) => spellingsOf(item).some((text) => starts.test(text)));
  return found.sort((a, b) => spellingsOf(b).includes(query) - spellingsOf(a).includes(query));
}

/* Each label's button, with its size or with how many of its items the search finds. */
function showLabels(search) {
  for (const [place, label] of model.labels.entries()) {
    const button = byId("labels").children[place];
    const size = route.view === "terms" ? label.trusted : lexiconData().rows[place].patterns.length;
    button.ariaPressed = place === route.label;
    button.lastChild.textContent = search ? `${count(matches(label).length)} found` : count(size);
  }
}

function showSetAside() {
  const describe = ({ term, pattern, decision, polarity }) =>
    `${term || pattern} (${[decision, polarity].filter(Boolean).join(", ")})`;
  const records = route.view === "decisions" ? decisions.setAside() : [];
  byId("set-aside").hidden = !records.length;
  byId("set-aside").lastElementChild.textContent = records.map(describe).join(", ");
}

function showList() {
  const { view } = route;
  const label = view === "decisions" ? null : model.labels[route.label];
  const { search = "", filter = "all" } = memoryOf(view);
  byId("search").value = search;
  byId("show").value = filter;
  byId("labels").hidden = !label;
  byId("forget").hidden = view !== "decisions";
  byId("add").hidden = view === "patterns";
  byId("show").hidden = byId("plot-card").hidden = view !== "terms";
  showSetAside();
  if (label) showLabels(search);
  if (view === "terms") {
    byId("plot").style.setProperty("--label", label.color);
    plot.draw({ ...label, terms: itemsOf(label, view) }, model.cut);
  }
  table.show(COLUMNS[view === "terms" && label.opinion ? "opinionTerms" : view], matches(label), listMemory());
  byId("shown").textContent = `${count(table.items.length)} listed`;
}

function narrow(changes) {
  Object.assign(memoryOf(route.view), changes);
  for (const label of model.labels.keys()) Object.assign(listMemory(label), { place: 0, scroll: 0 });
  showList();
  const query = searchable(changes.search ?? "").trim();
  if (query) table.select(table.items.findIndex((item) => spellingsOf(item).includes(query)));
}

/* Go to a term or a pattern, even one that the search or the view hides. */
function reveal(subject) {
  const find = () => table.items.findIndex((item) => isSame(item, subject));
  if (find() < 0 && route.view !== "decisions") {
    const focused = document.activeElement;
    go({ label: labelNames.indexOf(subject.label), view: subject.pattern ? "patterns" : "terms" });
    focused.focus({ preventScroll: true });
    if (find() < 0) narrow({ search: "", filter: "all" });
  }
  if (find() >= 0) table.select(find());
}

function factsOf(item) {
  if (route.view === "decisions") return [item.label, statusOf(item)];
  if (item.pattern && !item.terms) return ["rejected"];
  if (item.pattern)
    return [`It extracts ${counted(item.terms, "term")}, of which ${item.label} has ${count(item.members)}.`];
  const { unit, origin, under, praising, complaining } = item;
  const opinions = `praised in ${counted(praising, "review")}, criticised in ${count(complaining)}`;
  const isJudged = praising + complaining > 0 && !labelNamed(item.label).opinion;
  return [unit, under && origin === "learned" ? "under the cut" : origin, isJudged && opinions];
}

function evidenceFor(item) {
  const part = (heading, nodes) => (nodes?.length ? [element("h4", {}, heading), ...nodes] : []);
  const chip = (text) => element("code", {}, text);
  if (item.pattern) {
    const { terms, examples } = patternDetails(item);
    const lack = findings ? "No quote in this report shows it." : "For examples, make the report with some reviews.";
    return [...part("Its terms", terms.map(chip)), ...part("Examples", examples.length ? examples : [method(lack)])];
  }
  const examples = item.examples?.map((number) => exampleOf(number, item));
  const patterns = item.patterns?.map((number) => chip(lexiconData().patterns[number]));
  return [
    ...part("Examples", examples),
    ...part("Patterns behind it", patterns),
    ...part("Other spellings", item.variants?.map(chip)),
  ];
}

let detailed; // the item whose evidence is shown

function showDetail(item) {
  if (route.view === "terms") plot.mark(item);
  byId("actions").hidden = !item;
  byId("name").textContent = item ? item.term || item.pattern : "Nothing to list";
  byId("facts").textContent = item ? factsOf(item).filter(Boolean).join(" · ") : "";
  if (item) showActions(byId("actions"), item);
  if (item !== detailed) byId("more").replaceChildren(...(item ? evidenceFor(item) : []));
  detailed = item;
}

/* A decision may reorder the list of decisions, where the same row must stay chosen. */
function refreshList() {
  const chosen = table.current;
  if (route.view === "decisions") {
    showList();
    if (chosen) reveal(chosen);
  } else {
    table.draw();
    showDetail(chosen);
  }
}

byId("search").oninput = ({ target }) => narrow({ search: target.value });
byId("show").onchange = ({ target }) => narrow({ filter: target.value });
byId("add").onclick = () => askForTerm(byId("search").value);
byId("forget").onclick = () => {
  if (confirm("Discard the new decisions in this browser? Files and models keep theirs.")) decisions.discard();
};
for (const [label, { name, color }] of model.labels.entries()) {
  const attributes = { style: `--label: ${color}`, onclick: () => go({ label }) };
  byId("labels").append(element("button", attributes, name, element("span", { class: "count" })));
}
