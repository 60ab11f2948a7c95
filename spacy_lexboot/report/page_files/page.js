/* The page: which view is shown, the browser's history of views, and what all views share. */

const VIEWS = [...(findings ? ["findings", "reviews"] : []), "terms", "patterns", "decisions"];
const SHEETS = { findings: showFindings, reviews: showReviews, tables: showList };
let route = {}; // {view, label}, and the `figure` whose sentences are open
let drawerOpener; // which gets the focus back
let isGoingBack = false; // the browser takes a moment, in which a second Escape would leave the page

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
  const isNewView = earlier.view !== next.view;
  const sheet = next.view in COLUMNS ? "tables" : next.view;
  if (isNewView) memoryOf(earlier.view).top = scrollY;
  route = next;
  isGoingBack = false;
  byId("correction").close();
  document.querySelectorAll("main").forEach((main) => (main.hidden = main.id !== sheet));
  for (const button of byId("views").children) button.ariaPressed = button.dataset.view === route.view;
  SHEETS[sheet]();
  if (isNewView) scrollTo(0, memoryOf(route.view).top ?? 0);
  // Whatever is typed on arrival is a search. A phone would answer that with its keyboard.
  const wantsSearch = isNewView && sheet === "tables" && !matchMedia("(pointer: coarse)").matches;
  if (wantsSearch) byId("search").focus({ preventScroll: true });
  if (route.figure) drawerOpener = document.activeElement;
  showDrawer(route.figure);
  if (earlier.figure && !route.figure && !isNewView) drawerOpener?.focus({ preventScroll: true });
  showTally();
}

function closeDrawer() {
  if (!route.figure || isGoingBack) return;
  isGoingBack = true;
  history.back();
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

for (const button of byId("views").children) {
  button.hidden = !VIEWS.includes(button.dataset.view);
  button.onclick = () => go({ view: button.dataset.view });
}
byId("undo").onclick = undo;
byId("download").onclick = singleClick(() => decisions.download());
byId("close-drawer").onclick = closeDrawer;
addEventListener("keydown", ({ key, repeat }) => {
  if (key === "Escape" && !repeat && !byId("correction").open) closeDrawer();
});
addEventListener("popstate", ({ state }) => show(state ?? routeInAddress()));

history.scrollRestoration = "manual";
history.replaceState(routeInAddress(), "");
show(routeInAddress());

// The style keeps the drawer and the lists clear of these two bars, whose text may wrap.
for (const [id, property] of [
  ["top", "--header"],
  ["next-step", "--notice"],
]) {
  const measure = () => document.body.style.setProperty(property, `${byId(id).offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(byId(id));
}
