/* Passages of reviews with their spans marked, and the view of whole reviews.

report/quotes.py describes a passage. A term is [label, text, theme's line, term's line, whether it is listed].
A review is [rating, date], and then its place in each split of the findings. */

const quoteData = dataPart("quotes");
const POLARITIES = { "-1": "negative", 0: "neutral", 1: "positive" };

const isSpan = Array.isArray;

function pieceText(piece) {
  if (!isSpan(piece)) return piece;
  const [, , text, opening = "", closing = ""] = piece;
  return opening + text + closing;
}

function subjectOf(termNumber) {
  const [label, term, , , listed] = quoteData().terms[termNumber];
  return { label: labelNames[label] ?? labelNames[0], term, pattern: "", listed };
}

function markOf(piece, isDimmed) {
  const [termNumber, sign, text] = piece;
  const subject = subjectOf(termNumber);
  const wording = pieceText(piece);
  const isImplied = sign !== null && !labelNamed(subject.label).opinion;
  const open = () =>
    correct({ ...subject, isImplied, polarity: POLARITIES[sign], wording: wording !== text && wording });
  const attributes = {
    class: [POLARITIES[sign], isDimmed && "dimmed"].filter(Boolean).join(" "),
    style: `--label: ${labelNamed(subject.label).color}`,
    title: [subject.label, POLARITIES[sign]].filter(Boolean).join(", "),
    "data-term": termNumber,
    ...pressable(open),
    onclick: () => getSelection().isCollapsed && open(), // a drag selects words to add
  };
  const mark = element("mark", attributes, wording);
  showDecisionOn(mark);
  return mark;
}

/* The marks already follow the model's own decisions, so only new ones are shown. */
function showDecisionOn(mark) {
  const subject = subjectOf(mark.dataset.term);
  const { decision, polarity } = decisions.isNew(subject) ? decisions.get(subject) : UNDECIDED;
  mark.dataset.decision = [decision === "accept" && polarity ? "" : decision, polarity].filter(Boolean).join(", ");
}

/* With `focus`, a set of its pieces, the other spans are dimmed. `plain` draws the text between the spans. */
function quoteOf(number, focus, plain = (text) => text) {
  const [review, pieces] = quoteData().passages[number];
  const [rating, date] = quoteData().reviews[review];
  const marked = pieces.flatMap((piece, at) => (isSpan(piece) ? markOf(piece, focus && !focus.has(at)) : plain(piece)));
  const about = [rating !== null && `★ ${+rating.toFixed(1)}`, date, `review ${count(review + 1)}`];
  return element(
    "blockquote",
    {},
    element("p", { class: "said", dir: "auto" }, marked),
    element("p", { class: "about" }, about.filter(Boolean).join(" · ")),
  );
}

/* A quote in which a term stands out, whether it is tagged there or not. */
function exampleOf(number, { term, variants }) {
  const spellings = [term, ...variants].toSorted((a, b) => b.length - a.length).map(RegExp.escape);
  const mention = new RegExp(`(?<!\\p{L})(${spellings.join("|")})(?!\\p{L})`, "iu");
  const pieces = quoteData().passages[number][1];
  const isMention = (piece) => isSpan(piece) && (subjectOf(piece[0]).term === term || mention.test(piece[2]));
  const embolden = (text) => text.split(mention).map((part, at) => (at % 2 ? element("b", {}, part) : part));
  return quoteOf(number, new Set(pieces.keys().filter((at) => isMention(pieces[at]))), embolden);
}

function showReviews() {
  if (byId("reviews").querySelector("article")) return;
  byId("reviews").append(...quoteData().whole.map((number) => element("article", { class: "card" }, quoteOf(number))));
}
