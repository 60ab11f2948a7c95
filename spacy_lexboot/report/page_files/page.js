/* The page: which view is shown, the browser's history of views, and what all views share. */

const VIEWS = [...(findings ? ["findings", "reviews"] : []), "terms", "patterns", "decisions"];
let route = {}; // {view, label}, and the `figure` whose sentences are open

function routeInAddress() {
  const [, view, label] = location.hash.match(/^#(\w+)-(\d+)$/) ?? [];
  return { view: VIEWS.includes(view) ? view : VIEWS[0], label: label < labelNames.length ? Number(label) : 0 };
}

function go(changes) {
  const next = { view: route.view, label: route.label, ...changes };
  if (JSON.stringify(next) === JSON.stringify(route)) return;
  // Back closes the sentences, however many figures were opened in turn.
  history[route.figure ? "replaceState" : "pushState"](next, "", `#${next.view}-${next.label}`);
  show(next);
}

function show(next) {
  const earlier = route;
  route = next;
  const sheet = route.view in COLUMNS ? "tables" : route.view;
  if (earlier.view !== route.view) {
    if (earlier.view) memoryOf(earlier.view).top = scrollY;
    document.querySelectorAll("main").forEach((main) => (main.hidden = main.id !== sheet));
  }
  for (const button of byId("views").children) button.ariaPressed = button.dataset.view === route.view;
  ({ findings: showFindings, reviews: showReviews, tables: showList })[sheet]();
  if (earlier.view !== route.view) {
    scrollTo(0, memoryOf(route.view).top ?? 0);
    // Whatever is typed on arrival is a search. A phone would answer that with its keyboard.
    if (sheet === "tables" && !matchMedia("(pointer: coarse)").matches) byId("search").focus({ preventScroll: true });
  }
  if (route.figure && !earlier.figure) byId("drawer").opener = document.activeElement;
  showDrawer(route.figure);
  if (earlier.figure && !route.figure) byId("drawer").opener?.focus({ preventScroll: true });
  showTally();
}

function showTally() {
  const pending = decisions.pending().length;
  byId("decided").textContent = count(pending);
  byId("download").classList.toggle("primary", pending > 0);
  byId("undo").disabled = !decisions.history.length;
  byId("unsaved").hidden = decisions.storable;
  byId("next-step").hidden = !pending && route.view !== "decisions";
}

function showDecisions() {
  showTally();
  document.querySelectorAll("mark").forEach(showDecisionOn);
  if (byId("correction").open && corrected) showCorrection();
  if (route.view in COLUMNS) refreshList();
}

function undo() {
  const subject = decisions.undo();
  if (subject && route.view in COLUMNS) reveal(subject);
}

const download = () => decisions.download();

for (const button of byId("views").children) {
  button.hidden = !VIEWS.includes(button.dataset.view);
  button.onclick = () => go({ view: button.dataset.view });
}
byId("undo").onclick = undo;
byId("download").onclick = download;
byId("close-drawer").onclick = () => history.back();
addEventListener("keydown", ({ key }) => key === "Escape" && route.figure && !byId("correction").open && history.back());
addEventListener("popstate", ({ state }) => show(state ?? routeInAddress()));

history.scrollRestoration = "manual";
history.replaceState(routeInAddress(), "");
show(history.state);
