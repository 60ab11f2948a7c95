/* A sortable table of themes or of terms, in which each figure opens its sentences. */

/* A column with a `meter` also draws its figure as a bar, on a scale that runs to `end`. */
function rankingColumns(rows) {
  const endFor = (...names) => axisEnd(Math.max(0, ...rows.flatMap((row) => names.map((name) => row[name] ?? 0))));
  const share = { format: percent, end: endFor("complaint_share_high", "praise_share_high") };
  const rating = { format: (value) => stars(value, 1) };
  const harm = { format: (value) => stars(value, 3), meter: "harm", end: endFor("harm_high") };
  const shares = [
    { name: "complaint_share", heading: "Reviews that complain", meter: "negative reversed", ...share },
    { name: "praise_share", heading: "Reviews that praise", meter: "positive", side: "praising", ...share },
  ];
  const ratings = [
    { name: "complaint_rating", heading: "Rating if they complain", lowestFirst: true, ...rating },
    { name: "praise_rating", heading: "Rating if they praise", lowestFirst: true, side: "praising", ...rating },
    { name: "stars_lost", heading: "Stars lost by a complaint", ...rating },
    { name: "harm", heading: "Harm to the average", ...harm },
  ];
  return hasHarm ? [...shares, ...ratings] : shares;
}

function rankingCell(figure, row, { name, heading, format, meter, end, side }) {
  const [value, low, high] = [row[name], row[`${name}_low`], row[`${name}_high`]];
  const attributes = { class: name, "data-heading": heading };
  if (value === null) return element("td", { ...attributes, class: `${name} muted`, title: "Too few reviews" }, "–");
  const interval = element("small", {}, `${format(low)} to ${format(high)}`);
  const numbers = element("span", { class: "value" }, format(value), interval);
  const button = figureButton({ ...figure, side }, {}, numbers, meter && bar(meter, value, low, high, end));
  return element("td", attributes, button);
}

function rankingRow(kind, row, columns) {
  const figure = { kind, line: row.line };
  const words = kind === "themes" ? row.terms.slice(0, 5) : Object.keys(row.negative_words).slice(0, 3);
  const caption = element("small", { dir: "auto", title: words.join(", ") }, words.join(", "));
  const name = element("th", { scope: "row" }, figureButton(figure, {}, element("bdi", {}, row.term), caption));
  const cells = columns.map((column) => rankingCell(figure, row, column));
  return element("tr", {}, name, cells);
}

/* `kind` is "themes" or "terms". It shows the `first` so many rows, and a button for the rest. */
function ranking(kind, rows, first) {
  const columns = rankingColumns(rows);
  const [body, footer] = [element("tbody"), element("div")];
  const headings = columns.map((column) => {
    const button = element("button", { onclick: () => sortBy(column) }, column.heading);
    return element("th", { class: column.name, scope: "col" }, button);
  });

  function sortBy(column) {
    const heading = headings[columns.indexOf(column)];
    const ascends = heading.ariaSort ? heading.ariaSort === "descending" : column.lowestFirst;
    headings.forEach((other) => (other.ariaSort = null));
    heading.ariaSort = ascends ? "ascending" : "descending";
    const compare = (a, b) => (a === null) - (b === null) || (ascends ? a - b : b - a);
    const sorted = rows.toSorted((a, b) => compare(a[column.name], b[column.name]));
    const size = Math.max(first, body.children.length);
    footer.replaceChildren(firstFew(body, sorted, size, (row) => rankingRow(kind, row, columns), kind));
  }

  sortBy(hasHarm ? columns.at(-1) : columns[0]);
  const head = element("thead", {}, element("tr", {}, element("td"), headings));
  return [element("table", { class: "ranking", id: `ranked-${kind}` }, head, body), footer];
}
