/* The drawer that lists the sentences behind a figure.

A figure is {kind: "themes" or "terms", line}, and the `side` to show first if that is "praising". One for some
periods or a segment also has the number of their `split`, and their `first` and `last` places in it. */

const SIDES = { complaining: -1, praising: 1 };
const VERBS = { complaining: "complain", praising: "praise" };
const QUOTES_AT_FIRST = 15;
const MORE_QUOTES = 60;

const colourOf = (side) => POLARITIES[SIDES[side]];
const saying = (reviews, side) => `${counted(reviews, "review")} ${VERBS[side]}${reviews === 1 ? "s" : ""}`;

/* Its title, its reviews, and how many of them are on each side. */
function describeFigure(figure) {
  const { term, line, complaining, praising } = rowOf(figure);
  const split = findings.splits[figure.split];
  if (!split) return { title: term, reviews: findings.reviews, complaining, praising };
  const { first, last } = figure;
  const total = (counts) => counts.slice(first, last + 1).reduce((sum, each) => sum + each);
  const totalOn = (side) => total(split[side][line].map(([reviews]) => reviews));
  return {
    title: `${term}: ${split.values[first]}${last > first ? ` to ${split.values[last]}` : ""}`,
    reviews: total(split.reviews),
    complaining: totalOn("complaining"),
    praising: totalOn("praising"),
  };
}

/* The quotes on one side of a figure, one for each review, with the unhappiest or the happiest reviews first. */
function quotesBehind({ kind, line, split, first, last }, side) {
  const { passages, opinions, reviews, terms } = quoteData();
  const sign = SIDES[side];
  const isOwn = ([term]) => terms[term][kind === "themes" ? 2 : 3] === line;
  const found = new Map();
  for (const number of opinions) {
    const [review, pieces, links] = passages[number];
    const [rating, , ...places] = reviews[review];
    if (found.has(review) || places[split] < first || places[split] > last) continue;
    const isOpinion = (piece) => isSpan(piece) && piece[1] === sign && isOwn(piece);
    const focus = new Set(pieces.keys().filter((at) => isOpinion(pieces[at])));
    for (const [target, opinion, said] of links) {
      if (said === sign && (isOwn(pieces[target]) || focus.has(opinion))) focus.add(target).add(opinion);
    }
    if (focus.size) found.set(review, { number, focus, rank: rating === null ? Infinity : -sign * rating });
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank || 0);
}

function quoteList(figure, side, total) {
  const quotes = quotesBehind(figure, side);
  const list = element("div");
  const more = element("button", { onclick: () => extend(MORE_QUOTES) }, "Show more");
  function extend(size) {
    const next = quotes.slice(list.children.length, list.children.length + size);
    list.append(...next.map(({ number, focus }) => quoteOf(number, focus)));
    more.hidden = list.children.length === quotes.length;
  }
  extend(QUOTES_AT_FIRST);
  const heading = element("h3", { class: colourOf(side) }, saying(total, side));
  const note = `To keep the file small, it quotes ${quotes.length ? count(quotes.length) : "none"} of them.`;
  return element("section", { id: side }, heading, quotes.length < total && method(note), list, more);
}

function showDrawer(figure) {
  const drawer = byId("drawer");
  drawer.hidden = !figure;
  if (!figure) return;
  const about = describeFigure(figure);
  const link = (side) => {
    const attributes = { class: `figure inline ${colourOf(side)}`, onclick: () => byId(side).scrollIntoView() };
    return element("button", attributes, `${count(about[side])} ${VERBS[side]}${about[side] === 1 ? "s" : ""}`);
  };
  byId("drawer-title").textContent = about.title;
  const among = `Of ${counted(about.reviews, "review")}, `;
  byId("drawer-totals").replaceChildren(among, link("complaining"), " and ", link("praising"), ".");
  byId("drawer-quotes").replaceChildren(...Object.keys(SIDES).map((side) => quoteList(figure, side, about[side])));
  drawer.focus({ preventScroll: true });
  drawer.scrollTop = 0;
  if (figure.side === "praising") byId("praising").scrollIntoView();
}
