/* The findings' plots. A point is [reviews, share, low, high]. Each plot calls `open` for a figure. */

const TREND = { width: 320, height: 140, left: 34, right: 308, top: 10, bottom: 116, labels: 4, small: 0.2 };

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

/* The words for a theme's figures in one period or segment. */
function describePart(split, line, at) {
  const sides = Object.keys(SIDES).map((side) => {
    const [reviews, share, low, high] = split[side][line][at];
    return `${saying(reviews, side)}: ${percent(share)} (${percent(low)} to ${percent(high)})`;
  });
  return [`${split.values[at]}, of ${counted(split.reviews[at], "review")}`, ...sides].join("\n");
}

/* The points of both sides of a theme, in the periods or segments at some `places`. */
const pointsAt = (split, line, places) =>
  Object.keys(SIDES).flatMap((side) => places.map((at) => split[side][line][at]));

/* A theme's shares of complaints and of praise in each period. `shifts` are its changes. */
function trendPlot(split, line, shifts, open) {
  const { width, height, left, right, top, bottom, labels, small } = TREND;
  const size = split.values.length;
  // A period with no reviews has no share. One with few may run off the top, as it should not flatten the rest.
  const periods = [...split.values.keys()].filter((at) => split.reviews[at] > 0);
  const usual = split.reviews.reduce((sum, reviews) => sum + reviews) / size;
  const sizeable = periods.filter((at) => split.reviews[at] >= small * usual);
  const end = Math.min(1, axisEnd(1.1 * Math.max(...pointsAt(split, line, sizeable).map(([, share]) => share))));
  const step = (right - left) / size;
  const x = (at) => left + step * (at + 0.5);
  const y = (share) => bottom - ((bottom - top) * share) / end;

  const curve = (side) => {
    const points = split[side][line];
    const [shares, lows, highs] = [1, 2, 3].map((column) => periods.map((at) => [x(at), y(points[at][column])]));
    return shape(
      "g",
      { class: colourOf(side) },
      shape("polygon", { class: "band", points: [...lows, ...highs.reverse()].join(" ") }),
      shape("polyline", { points: shares.join(" ") }),
      shares.map(([cx, cy]) => shape("circle", { cx, cy, r: 2.2 })),
    );
  };
  const gridLine = (share) => [
    shape("path", { class: "grid", d: `M${left},${y(share)}H${right}` }),
    shape("text", { x: left - 4, y: y(share) + 3, "text-anchor": "end" }, `${+(100 * share).toPrecision(3)}%`),
  ];
  const periodName = (name, at) =>
    at % Math.ceil(size / labels) === 0 && shape("text", { x: x(at), y: bottom + 15, "text-anchor": "middle" }, name);
  const target = (at) => {
    const place = { class: "target", x: x(at) - step / 2, y: top, width: step, height: bottom - top };
    return shape("rect", { ...place, ...pressable(() => open(at)) }, shape("title", {}, describePart(split, line, at)));
  };
  return shape(
    "svg",
    { class: "trend", viewBox: `0 0 ${width} ${height}` },
    [0, end / 2, end].flatMap(gridLine),
    split.values.map(periodName),
    shifts.map(({ part }) => shape("path", { class: "shift", d: `M${x(part) - step / 2},${top}V${bottom}` })),
    ["praising", "complaining"].map(curve),
    periods.map(target),
  );
}

/* A theme's shares of complaints and of praise in each segment, as bars from one axis. */
function segmentPlot(split, line, open) {
  const end = axisEnd(Math.max(...pointsAt(split, line, [...split.values.keys()]).map(([, , , high]) => high)));
  const rows = split.values.map((name, at) => {
    const [blame, praise] = pointsAt(split, line, [at]).map(([, ...estimate]) => estimate);
    return element(
      "button",
      { class: "figure segment", title: describePart(split, line, at), onclick: () => open(at) },
      element("bdi", {}, name),
      element("span", { class: "negative number" }, percent(blame[0])),
      bar("negative reversed", ...blame, end),
      bar("positive", ...praise, end),
      element("span", { class: "positive" }, percent(praise[0])),
    );
  });
  return element("div", {}, rows);
}
