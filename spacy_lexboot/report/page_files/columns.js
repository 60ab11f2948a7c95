/* The columns of the editor's lists. table.js says what a column is. */

function numberColumn(name, field, width, needs, format = count) {
  const value = (item) => item[field];
  return { name, width, needs, value, show: (item) => format(value(item)), number: true, largestFirst: true };
}

/* The widest column, whose text may take two lines. */
function nameColumn(name, note = () => "") {
  const value = (item) => item.term || item.pattern;
  const show = (item) =>
    element("span", { class: "name" }, element("bdi", {}, value(item)), " ", element("small", {}, note(item)));
  return { name, width: "minmax(0, 1fr)", value, show };
}

function decisionCell(item) {
  const { decision } = decisions.get(item);
  if (labelNamed(decision)) return element("b", { class: "relabel name" }, `→ ${decision}`);
  return element("b", { class: decision }, decision);
}

const polarityOf = (item) => decisions.get(item).polarity || (route.view === "terms" && item.polarity) || "";

function polarityCell(item) {
  return element(decisions.get(item).polarity ? "b" : "span", { class: polarityOf(item) }, polarityOf(item));
}

function statusOf(item) {
  if (!decisions.isNew(item)) return "in the model";
  return isDecided(item) ? "new" : "taken back";
}

const RANK = { ...numberColumn("Rank", "rank", "62px", 600), largestFirst: false };
const TERM = nameColumn("Term", (item) => (item.origin === "learned" ? item.variants.join(", ") : item.origin));
const SCORE = numberColumn("Score", "score", "66px", 420, (score) => score.toFixed(3));
const MENTIONS = numberColumn("Mentions", "frequency", "88px", 500);
const POLARITY = { name: "Polarity", width: "86px", value: polarityOf, show: polarityCell };
const DECISION = {
  name: "Decision",
  width: "112px",
  value: (item) => decisions.get(item).decision,
  show: decisionCell,
  largestFirst: true,
};

const COLUMNS = {
  terms: [RANK, TERM, SCORE, MENTIONS, DECISION],
  opinionTerms: [RANK, TERM, SCORE, MENTIONS, POLARITY, DECISION],
  patterns: [
    RANK,
    nameColumn("Pattern"),
    SCORE,
    numberColumn("Members", "members", "88px", 700),
    numberColumn("Terms", "terms", "70px", 760),
    MENTIONS,
    { ...DECISION, width: "88px" },
  ],
  decisions: [
    nameColumn("Term or pattern", (item) => item.label),
    POLARITY,
    DECISION,
    { name: "Status", width: "110px", needs: 460, value: statusOf },
  ],
};
