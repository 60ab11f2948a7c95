/* Passages of reviews with their spans marked, and the drawer that lists those behind a figure.

report/quotes.py describes a passage. A term is [label, text, theme's line, term's line, whether it is listed]. */

const quoteData = dataPart("quotes");
const SIDES = { complaining: -1, praising: 1 };
const POLARITIES = { "-1": "negative", 0: "neutral", 1: "positive" };
const QUOTES_AT_FIRST = 15;

const isSpan = Array.isArray;
const pieceText = (piece) => (isSpan(piece) ? (piece[3] ?? "") + piece[2] + (piece[4] ?? "") : piece);

function subjectOf(number) {
  const [label, term, , , listed] = quoteData().terms[number];
  return { label: labelNames[label] ?? labelNames[0], term, pattern: "", listed };
}

function markOf(piece, isDimmed) {
  const [number, sign] = piece;
  const subject = subjectOf(number);
  const open = () => correct({ ...subject, polarity: POLARITIES[sign] });
  const mark = element(
    "mark",
    {
      class: [POLARITIES[sign], isDimmed && "dimmed"].filter(Boolean).join(" "),
      style: `--label: ${labelNamed(subject.label).color}`,
      title: [subject.label, POLARITIES[sign]].filter(Boolean).join(", "),
      "data-term": number,
      role: "button",
      tabindex: 0,
      onclick: () => getSelection().isCollapsed && open(),
      onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open()),
    },
    pieceText(piece),
  );
  showDecisionOn(mark);
  return mark;
}

function showDecisionOn(mark) {
  const { decision, polarity } = decisions.get(subjectOf(mark.dataset.term));
  mark.dataset.decision = [decision === "accept" && polarity ? "" : decision, polarity].filter(Boolean).join(", ");
}

/* With `focus`, a set of its pieces, the other spans are dimmed. */
function quoteOf(number, focus) {
  const [review, pieces] = quoteData().passages[number];
  const [rating, date] = quoteData().reviews[review];
  const marked = pieces.map((piece, place) => (isSpan(piece) ? markOf(piece, focus && !focus.has(place)) : piece));
  const about = [rating !== null && `★ ${+rating.toFixed(1)}`, date, `review ${count(review + 1)}`];
  return element(
    "blockquote",
    {},
    element("p", { class: "said", dir: "auto" }, marked),
    element("p", { class: "about" }, about.filter(Boolean).join(" · ")),
  );
}

/* The quotes behind a figure, one for each review, with the unhappiest or the happiest reviews first.

A figure is {kind: "themes" or "terms", line}, and for one period or segment also {split, value}. */
function quotesBehind({ kind, line, split, value }, sign) {
  const { passages, opinions, reviews, terms } = quoteData();
  const isOwn = (piece) => terms[piece[0]][kind === "themes" ? 2 : 3] === line;
  const found = new Map();
  for (const number of opinions) {
    const [review, pieces, links] = passages[number];
    if (found.has(review) || (split !== undefined && reviews[review][2 + split] !== value)) continue;
    const focus = new Set(pieces.keys().filter((at) => isSpan(pieces[at]) && pieces[at][1] === sign && isOwn(pieces[at])));
    for (const [target, opinion, said] of links) {
      if (said === sign && (isOwn(pieces[target]) || isOwn(pieces[opinion]))) focus.add(target).add(opinion);
    }
    if (focus.size) found.set(review, { number, focus, rating: reviews[review][0] });
  }
  const rank = ({ rating }) => (rating === null ? Infinity : -sign * rating);
  return [...found.values()].sort((a, b) => rank(a) - rank(b) || 0);
}

function quoteList(figure, side, total) {
  const quotes = quotesBehind(figure, SIDES[side]);
  const heading = `${counted(total, "review")} ${side === "complaining" ? "complain" : "praise"}${total === 1 ? "s" : ""}`;
  const note = quotes.length < total && `The page holds a random ${count(quotes.length)} of them.`;
  const list = element("div");
  const more = element("button", { onclick: () => extend(4 * QUOTES_AT_FIRST) }, "Show more");
  function extend(size) {
    const next = quotes.slice(list.children.length, list.children.length + size);
    list.append(...next.map(({ number, focus }) => quoteOf(number, focus)));
    more.hidden = list.children.length === quotes.length;
  }
  extend(QUOTES_AT_FIRST);
  const title = element("h3", { class: POLARITIES[SIDES[side]] }, heading);
  return element("section", { id: side }, title, note && element("p", { class: "muted" }, note), list, more);
}

function showDrawer(figure) {
  byId("drawer").hidden = !figure;
  if (!figure) return;
  const { title, totals } = describeFigure(figure);
  byId("drawer-title").textContent = title;
  byId("drawer-quotes").replaceChildren(...Object.keys(SIDES).map((side) => quoteList(figure, side, totals[side])));
  byId("drawer").focus({ preventScroll: true });
  byId("drawer").scrollTop = 0;
  if (figure.side === "praising") byId("praising").scrollIntoView();
}

function showReviews() {
  if (byId("reviews").children.length) return;
  const advice = "Reviews drawn at random. Click a marked word to correct it. Select a word that was missed to add it.";
  const cards = quoteData().whole.map((number) => element("article", { class: "card" }, quoteOf(number)));
  filled(byId("reviews"), {}, [element("p", { class: "muted" }, advice), cards]);
}
