/* The findings' plots. A point is [reviews, share, low, high]. Each plot calls `open` for a figure. */

const TREND = { width: 320, height: 140, left: 34, right: 308, top: 10, bottom: 116, labels: 4 };

/* A round number at or above `value`, for the end of an axis. */
function axisEnd(value) {
  const unit = 10 ** Math.floor(Math.log10(value || 0.01));
  return unit * [1, 1.5, 2, 3, 4, 5, 6, 8, 10].find((step) => step * unit >= (value || 0.01));
}

/* A bar from 0 to `value` on a scale that ends at `end`, with its interval as a thin line. */
function bar(kind, value, low, high, end) {
  const at = (number) => `${100 * Math.max(0, Math.min(number / end, 1))}%`;
  return element(
    "span",
    { class: `meter ${kind}`, "aria-hidden": true },
    element("i", { style: `inline-size: ${at(value)}` }),
    element("b", { style: `inset-inline-start: ${at(low)}; inline-size: calc(${at(high)} - ${at(low)})` }),
  );
}

function describePoint(split, value, side, [reviews, share, low, high]) {
  const verb = side === "complaining" ? "complain" : "praise";
  const among = `${count(reviews)} of ${counted(split.reviews[value], "review")} ${verb}`;
  return `${split.values[value]}: ${among}, ${percent(share)} (${percent(low)} to ${percent(high)})`;
}

/* A theme's shares of complaints and of praise in each period. `shifts` are its changes. */
function trendPlot(split, line, shifts, open) {
  const { width, height, left, right, top, bottom } = TREND;
  const size = split.values.length;
  // A period of a few reviews may run off the top, as it should not flatten the rest.
  const usual = split.reviews.reduce((sum, reviews) => sum + reviews) / size;
  const shares = Object.keys(SIDES).flatMap((side) => split[side][line].filter((_, at) => split.reviews[at] >= usual / 5));
  const end = Math.min(1, axisEnd(1.1 * Math.max(...shares.map((point) => point[1]))));
  const step = (right - left) / size;
  const x = (at) => left + step * (at + 0.5);
  const y = (share) => bottom - (bottom - top) * Math.min(share / end, 1);
  const path = (points, column) => points.map((point, at) => `${x(at)},${y(point[column])}`);
  const every = Math.ceil(size / TREND.labels);
  const curves = Object.keys(SIDES).reverse().map((side) => {
    const points = split[side][line];
    return shape(
      "g",
      { class: POLARITIES[SIDES[side]] },
      shape("polygon", { class: "band", points: [...path(points, 2), ...path(points, 3).reverse()].join(" ") }),
      shape("polyline", { points: path(points, 1).join(" ") }),
      points.map((point, at) => shape("circle", { cx: x(at), cy: y(point[1]), r: 2.2 })),
    );
  });
  const targets = split.values.map((_, at) => {
    const text = Object.keys(SIDES).map((side) => describePoint(split, at, side, split[side][line][at]));
    const press = { onclick: () => open(at), onkeydown: ({ key }) => key === "Enter" && open(at), tabindex: 0, role: "button" };
    const place = { class: "target", x: x(at) - step / 2, y: top, width: step, height: bottom - top };
    return shape("rect", { ...place, ...press }, shape("title", {}, text.join("\n")));
  });
  return shape(
    "svg",
    { class: "trend", viewBox: `0 0 ${width} ${height}` },
    [0, end / 2, end].flatMap((share) => [
      shape("path", { class: "grid", d: `M${left},${y(share)}H${right}` }),
      shape("text", { x: left - 4, y: y(share) + 3, "text-anchor": "end" }, `${+(100 * share).toPrecision(3)}%`),
    ]),
    split.values.map((name, at) => at % every === 0 && shape("text", { x: x(at), y: bottom + 15, "text-anchor": "middle" }, name)),
    shifts.map(({ part }) => shape("path", { class: "shift", d: `M${x(part) - step / 2},${top}V${bottom}` })),
    curves,
    targets,
  );
}

/* A theme's shares of complaints and of praise in each segment, as bars from one axis. */
function segmentPlot(split, line, open) {
  const end = axisEnd(Math.max(...Object.keys(SIDES).flatMap((side) => split[side][line].map((point) => point[1]))));
  const rows = split.values.map((name, at) => {
    const [blame, praise] = Object.keys(SIDES).map((side) => split[side][line][at]);
    const title = Object.keys(SIDES).map((side) => describePoint(split, at, side, split[side][line][at])).join("\n");
    return element(
      "button",
      { class: "figure segment", title, onclick: () => open(at) },
      element("bdi", {}, name),
      element("span", { class: "negative number" }, percent(blame[1])),
      bar("negative reversed", ...blame.slice(1), end),
      bar("positive", ...praise.slice(1), end),
      element("span", { class: "positive" }, percent(praise[1])),
    );
  });
  return element("div", {}, rows);
}
