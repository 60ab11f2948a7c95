/* The findings: what hurts, what changed, and how segments differ. Each figure opens its sentences. */

const findings = dataPart("findings")();
const themes = findings?.themes.filter((theme) => !theme.overall);
const hasHarm = findings && [...findings.themes, ...findings.terms].some((row) => row.harm !== null);
const LEADING = 5; // themes that are named at the top, with a quote each
const PLOTS_AT_FIRST = 6;
const TERMS_AT_FIRST = 15;

const rowOf = ({ kind, line }) => findings[kind].find((row) => row.line === line);
const stars = (value, decimals) => (+value.toFixed(decimals) || 0).toFixed(decimals).replace("-", "−");

function describeFigure(figure) {
  const row = rowOf(figure);
  const split = findings.splits[figure.split];
  if (!split) return { title: row.term, totals: row };
  const totals = Object.keys(SIDES).map((side) => [side, split[side][row.line][figure.value][0]]);
  return { title: `${row.term}: ${split.values[figure.value]}`, totals: Object.fromEntries(totals) };
}

function opener(figure, attributes, ...children) {
  return element("button", { class: "figure", onclick: () => go({ figure }), ...attributes }, ...children);
}

function section(title, method, ...content) {
  return element("section", { class: "card" }, element("h2", {}, title), element("p", { class: "method" }, method), ...content);
}

/* Shows the first few of some items, and a button for the rest. */
function firstFew(box, items, first, draw, noun) {
  const more = element("button", { class: "more" }, `Show all ${count(items.length)} ${noun}`);
  box.replaceChildren(...items.slice(0, first).map(draw));
  more.hidden = items.length <= first;
  more.onclick = () => (box.append(...items.slice(first).map(draw)), (more.hidden = true));
  return more;
}

function rankingColumns(rows) {
  const most = (name) => axisEnd(Math.max(0, ...rows.map((row) => row[name] ?? 0)));
  const shareEnd = Math.max(most("complaint_share"), most("praise_share"));
  const column = (name, heading, format, kind, end) => ({ name, heading, format, kind, end });
  const columns = [
    column("complaint_share", "Reviews that complain", percent, "negative reversed", shareEnd),
    column("praise_share", "Reviews that praise", percent, "positive", shareEnd),
  ];
  const rated = [
    column("complaint_rating", "Rating if they complain", (value) => stars(value, 1)),
    column("praise_rating", "Rating if they praise", (value) => stars(value, 1)),
    column("stars_lost", "Stars lost by a complaint", (value) => stars(value, 1)),
    column("harm", "Harm to the average", (value) => stars(value, 3), "harm", most("harm")),
  ];
  return hasHarm ? [...columns, ...rated] : columns;
}

function rankingRow(kind, row, columns) {
  const figure = { kind, line: row.line };
  const cells = columns.map(({ name, heading, format, kind: style, end }) => {
    const [value, low, high] = [row[name], row[`${name}_low`], row[`${name}_high`]];
    if (value === null) return element("td", { class: `${name} muted`, "data-heading": heading, title: "Too few reviews" }, "–");
    const numbers = element("span", { class: "value" }, format(value), element("small", {}, `${format(low)} to ${format(high)}`));
    const side = name.startsWith("praise") ? "praising" : "complaining";
    const content = opener({ ...figure, side }, {}, numbers, style && bar(style, value, low, high, end));
    return element("td", { class: name, "data-heading": heading }, content);
  });
  const words = kind === "themes" ? row.terms.slice(0, 5) : Object.keys(row.negative_words).slice(0, 3);
  const name = opener(figure, {}, element("bdi", {}, row.term), element("small", { dir: "auto" }, words.join(", ")));
  return element("tr", {}, element("th", { scope: "row" }, name), cells);
}

function ranking(kind, rows, first) {
  const columns = rankingColumns(rows);
  const [body, footer] = [element("tbody"), element("div")];
  const headings = columns.map(({ name, heading }) =>
    element("th", { class: name, scope: "col" }, element("button", { onclick: () => sortBy(name) }, heading)),
  );
  let [sorted, direction] = [null, -1];
  function sortBy(name) {
    direction = name === sorted ? -direction : name.endsWith("rating") ? 1 : -1;
    sorted = name;
    columns.forEach((column, at) => (headings[at].ariaSort = column.name !== name ? null : direction > 0 ? "ascending" : "descending"));
    const order = rows.toSorted((a, b) => (a[name] === null) - (b[name] === null) || direction * (a[name] - b[name]));
    footer.replaceChildren(firstFew(body, order, first, (row) => rankingRow(kind, row, columns), kind));
  }
  sortBy(hasHarm ? "harm" : "complaint_share");
  const head = element("thead", {}, element("tr", {}, element("td"), headings));
  return [element("table", { class: "ranking", id: `ranked-${kind}` }, head, body), footer];
}

function overview() {
  const day = (text) => new Date(text).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const facts = [
    counted(findings.reviews, "review"),
    findings.conditions.length && `where ${findings.conditions.join(" and ")}`,
    findings.days && `from ${findings.days.map(day).join(" to ")}`,
  ];
  const rating = findings.rated ? ` Their average rating is ${stars(findings.rating, 2)}.` : " They have no ratings.";
  const whole = findings.themes.find((theme) => theme.overall);
  const share = (side, name) => opener({ kind: "themes", line: whole.line, side }, { class: `figure inline ${POLARITIES[SIDES[side]]}` }, percent(whole[name]));
  const overall = whole && element(
    "p", {},
    "Of the product as a whole (", element("bdi", {}, whole.terms.slice(0, 3).join(", ")), "), ",
    share("praising", "praise_share"), " speak well and ", share("complaining", "complaint_share"), " speak ill.",
  );
  const worst = themes.filter((theme) => theme.complaining).slice(0, LEADING).map((theme) => {
    const figure = { kind: "themes", line: theme.line };
    const cost = theme.stars_lost > 0 ? `, at ${stars(theme.stars_lost, 1)} stars each` : "";
    const quotes = quotesBehind(figure, -1).slice(0, 4 * QUOTES_AT_FIRST);
    // One of middling length, with one of the commonest complaints, says most at a glance.
    const oddness = ({ number, focus }) => {
      const texts = quoteData().passages[number][1].map(pieceText);
      const isTypical = [...focus].some((at) => Object.hasOwn(theme.negative_words, texts[at].toLowerCase()));
      return Math.abs(texts.join("").length - 80) + (isTypical ? 0 : 100);
    };
    const [quote] = quotes.sort((a, b) => oddness(a) - oddness(b));
    return element(
      "li", {},
      opener(figure, {}, element("strong", { dir: "auto" }, theme.term), element("span", {}, `${percent(theme.complaint_share)} of reviews complain${cost}`)),
      quote && quoteOf(quote.number, quote.focus),
    );
  });
  return element(
    "section", { class: "card", id: "overview" },
    element("h2", {}, worst.length ? "What hurts most" : "No complaints were found"),
    element("p", {}, facts.filter(Boolean).join(" ") + "." + rating), overall,
    element("ol", {}, worst),
    element("p", { class: "method screen" }, "Click any figure to read the sentences behind it. A program marked them, and it makes mistakes: click a marked word to correct it."),
  );
}

function plots(items, draw) {
  const grid = element("div", { class: "plots" });
  const plot = (theme) => element("figure", {}, element("figcaption", { dir: "auto" }, theme.term), draw(theme));
  return [grid, firstFew(grid, items, PLOTS_AT_FIRST, plot, "themes")];
}

function trends(split, number) {
  const figure = (line, value) => ({ kind: "themes", line, split: number, value });
  const changes = findings.shifts.map(({ line, name, part, until, before, after }) => {
    const when = `${until === part ? "in" : "from"} ${split.values[part]}`;
    const side = name.startsWith("praise") ? "praising" : "complaining";
    const text = `: ${name} ${when}, from ${percent(before)} of reviews to ${percent(after)}`;
    return element("li", {}, opener({ ...figure(line, part), side }, {}, element("strong", { dir: "auto" }, rowOf({ kind: "themes", line }).term), text));
  });
  const hasChanged = (theme) => findings.shifts.some(({ line }) => line === theme.line);
  return section(
    "What changed",
    `Each ${split.name} is compared with those before it. A change is named only if it passes Fisher's exact test, allowing for all the comparisons.`,
    changes.length ? element("ul", { id: "changes" }, changes) : element("p", { id: "changes" }, "Nothing changed by more than chance would explain."),
    element("p", { class: "method" }, "The shares of reviews that ", element("span", { class: "negative" }, "complain"), " and that ", element("span", { class: "positive" }, "praise"), ", with 95% intervals as bands. A dashed line marks a change."),
    plots(findings.themes.toSorted((a, b) => hasChanged(b) - hasChanged(a)), ({ line }) =>
      trendPlot(split, line, findings.shifts.filter((shift) => shift.line === line), (value) => go({ figure: figure(line, value) })),
    ),
  );
}

function segments(split, number) {
  const sizes = split.values.map((name, at) => `${name} (${count(split.reviews[at])})`).join(", ");
  const rest = split.hidden ? `, and not the ${count(split.hidden)} smaller ones` : "";
  return section(
    `By ${split.name}`,
    `The shares of each one's reviews that complain and that praise. Where the thin lines overlap, a difference may be chance. By their reviews, these are ${sizes}${rest}.`,
    plots(findings.themes, ({ line }) => segmentPlot(split, line, (value) => go({ figure: { kind: "themes", line, split: number, value } }))),
  );
}

function showFindings() {
  if (byId("findings").children.length) return;
  const method = hasHarm
    ? "Ranked by harm: the share of reviews that complain, times the stars that they give under reviews with as many other complaints."
    : "Ranked by the share of reviews that complain.";
  const counting = " A review counts once, however much it says. Each range is a 95% interval.";
  filled(byId("findings"), {}, [
    overview(),
    themes.length > 0 && section("All themes", method + counting, ranking("themes", themes, Infinity)),
    findings.splits.map((split, number) => themes.length > 0 && split.values.length > 1 && (split.kind === "period" ? trends : segments)(split, number)),
    findings.terms.length > 0 && section("Single terms", `The most judged words, each with the commonest complaints of it. ${method}`, ranking("terms", findings.terms, TERMS_AT_FIRST)),
  ]);
}
