/* The findings: what hurts, what changed, and how segments differ. report/findings_data.py makes their data. */

const findings = dataPart("findings")();
const themes = findings?.themes.filter((theme) => !theme.overall);
const hasHarm = findings && [...findings.themes, ...findings.terms].some((row) => row.harm !== null);
const LEADING_THEMES = 5; // that are named at the top, with a quote each
const LEADING_QUOTE = { candidates: 60, length: 80, penalty: 100 };
const PLOTS_AT_FIRST = 6;
const TERMS_AT_FIRST = 15;

const rowOf = ({ kind, line }) => findings[kind].find((row) => row.line === line);
const stars = (value, decimals) => (+value.toFixed(decimals) || 0).toFixed(decimals).replace("-", "−");
const method = (...words) => element("p", { class: "method" }, ...words);
const section = (title, ...content) => element("section", { class: "card" }, element("h2", {}, title), ...content);
const themeName = (line) => element("strong", { dir: "auto" }, rowOf({ kind: "themes", line }).term);

/* A button that opens the sentences behind a figure, which drawer.js describes. */
function figureButton(figure, attributes, ...children) {
  return element("button", { class: "figure", onclick: () => go({ figure }), ...attributes }, ...children);
}

/* Draws the first few of some items in `box`, and returns a button for the rest. */
function firstFew(box, items, first, draw, noun) {
  const more = element("button", { class: "more" }, `Show all ${count(items.length)} ${noun}`);
  more.dataset.printed = `These are the first ${first} of ${count(items.length)} ${noun}.`;
  more.hidden = items.length <= first;
  more.onclick = () => {
    box.append(...items.slice(first).map(draw));
    more.hidden = true;
  };
  box.replaceChildren(...items.slice(0, first).map(draw));
  return more;
}

function describeReviews() {
  const day = (text) => new Date(text).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const facts = [
    counted(findings.reviews, "review"),
    findings.conditions.length && `where ${findings.conditions.join(" and ")}`,
    findings.days && `from ${findings.days.map(day).join(" to ")}`,
  ];
  const rating = findings.rated ? `Their average rating is ${stars(findings.rating, 2)}.` : "They have no ratings.";
  return element("p", {}, `${facts.filter(Boolean).join(" ")}. ${rating}`);
}

function overallOpinion({ line, terms, praise_share, complaint_share }) {
  const share = (side, value) =>
    figureButton({ kind: "themes", line, side }, { class: `figure inline ${colourOf(side)}` }, percent(value));
  const subject = ["Of the product as a whole (", element("bdi", {}, terms.slice(0, 3).join(", ")), "), "];
  const praise = [share("praising", praise_share), " speak well"];
  return element("p", {}, subject, praise, " and ", share("complaining", complaint_share), " speak ill.");
}

/* One of middling length, with one of the theme's commonest complaints, says most at a glance. */
function leadingQuote(theme) {
  const { candidates, length, penalty } = LEADING_QUOTE;
  const complaints = new Map(Object.entries(theme.negative_words));
  const oddness = ({ number, focus }) => {
    const texts = quoteData().passages[number][1].map(pieceText);
    const uses = Math.max(...[...focus].map((at) => complaints.get(texts[at].toLowerCase()) ?? 0));
    return Math.abs(texts.join("").length - length) + penalty * (1 - uses / Math.max(1, ...complaints.values()));
  };
  const quotes = quotesBehind({ kind: "themes", line: theme.line }, "complaining").slice(0, candidates);
  const [best] = quotes.sort((a, b) => oddness(a) - oddness(b));
  return best && quoteOf(best.number, best.focus);
}

function leadingTheme(theme) {
  const { line, complaint_share, stars_lost } = theme;
  const cost = stars_lost >= 0.05 ? `, losing ${stars(stars_lost, 1)} stars each` : "";
  const summary = element("span", {}, `${percent(complaint_share)} of reviews complain${cost}`);
  return element("li", {}, figureButton({ kind: "themes", line }, {}, themeName(line), summary), leadingQuote(theme));
}

function overview() {
  const whole = findings.themes.find((theme) => theme.overall);
  const worst = themes.filter((theme) => theme.complaining).slice(0, LEADING_THEMES);
  const advice =
    "Click any figure to read the sentences behind it. " +
    "A program marked them, and it makes mistakes: click a marked word to correct it.";
  const card = section(
    worst.length ? "What hurts most" : "No theme has a complaint",
    describeReviews(),
    whole && overallOpinion(whole),
    element("ol", {}, worst.map(leadingTheme)),
    element("p", { class: "method screen" }, advice),
  );
  return Object.assign(card, { id: "overview" });
}

/* A plot for each of some themes. `draw` takes a theme's line, and a function that opens one of its parts. */
function themePlots(ordered, splitNumber, draw) {
  const grid = element("div", { class: "plots" });
  const plotOf = ({ line, term }) => {
    const open = (at) => go({ figure: { kind: "themes", line, split: splitNumber, first: at, last: at } });
    return element("figure", {}, element("figcaption", { dir: "auto" }, term), draw(line, open));
  };
  return [grid, firstFew(grid, ordered, PLOTS_AT_FIRST, plotOf, "themes")];
}

function trends(split, splitNumber) {
  const shiftsOf = (line) => findings.shifts.filter((shift) => shift.line === line);
  const changes = findings.shifts.map(({ line, name, side, part, until, before, after }) => {
    const sentences = side === "praise" ? "praising" : "complaining";
    const figure = { kind: "themes", line, split: splitNumber, first: part, last: until, side: sentences };
    const when = `${until === part ? "in" : "from"} ${split.values[part]}`;
    const text = `: ${name} ${when}, from ${percent(before)} of reviews to ${percent(after)}`;
    return element("li", {}, figureButton(figure, {}, themeName(line), text));
  });
  const hasChanged = ({ line }) => shiftsOf(line).length > 0;
  const changedFirst = findings.themes.toSorted((a, b) => hasChanged(b) - hasChanged(a));
  return section(
    "What changed",
    method(
      `Each ${split.name} is compared with those before it. `,
      "A change is named only if it passes Fisher's exact test, allowing for all the comparisons.",
    ),
    changes.length
      ? element("ul", { id: "changes" }, changes)
      : element("p", { id: "changes" }, "Nothing changed by more than chance would explain."),
    method(
      ["The plots give the shares of reviews that ", element("span", { class: "negative" }, "complain (solid)")],
      [" and that ", element("span", { class: "positive" }, "praise (dashed)"), ", with 95% intervals as bands."],
      changes.length > 0 && " An upright line marks a change.",
    ),
    themePlots(changedFirst, splitNumber, (line, open) => trendPlot(split, line, shiftsOf(line), open)),
  );
}

function segments(split, splitNumber) {
  const sizes = split.values.map((name, at) => [element("bdi", {}, name), ` has ${count(split.reviews[at])}`]);
  return section(
    `By ${split.name}`,
    method(
      ["The shares of each one's reviews that ", element("span", { class: "negative" }, "complain (left)")],
      [" and that ", element("span", { class: "positive" }, "praise (right)"), ". "],
      "Where the thin lines overlap, a difference may be chance. Of the reviews, ",
      sizes.flatMap((size, at) => [...size, at < sizes.length - 1 ? ", " : "."]),
      split.hidden > 0 && ` This leaves out ${counted(split.hidden, "smaller one")}.`,
    ),
    themePlots(findings.themes, splitNumber, (line, open) => segmentPlot(split, line, open)),
  );
}

function showFindings() {
  if (byId("findings").children.length) return;
  const order = hasHarm
    ? "Ranked by harm: the share of reviews that complain, times the stars that each loses. " +
      "That loss is measured against reviews that make as many other complaints. "
    : "Ranked by the share of reviews that complain. ";
  const counting = "A review counts once, however much it says. Each range is a 95% interval.";
  const listing = "The most judged words, each with the commonest complaints of it. ";
  const splits = findings.splits.map(
    (split, number) => split.values.length > 1 && (split.kind === "period" ? trends : segments)(split, number),
  );
  const { terms } = findings;
  filled(byId("findings"), {}, [
    overview(),
    themes.length > 0 && [
      section("All themes", method(order, counting), ranking("themes", themes, Infinity)),
      ...splits,
    ],
    terms.length > 0 && section("Single terms", method(listing, order), ranking("terms", terms, TERMS_AT_FIRST)),
  ]);
}
