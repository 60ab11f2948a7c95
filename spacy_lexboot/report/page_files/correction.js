/* The buttons that decide on a term, wherever it is seen, and the dialog that holds them for a span. */

const opinionLabel = model.labels.find((label) => label.opinion)?.name;

/* The label that a term will have once the decision on it is followed. */
const labelAfter = (subject) => labelNamed(decisions.get(subject).decision) ?? labelNamed(subject.label);

/* A theme may make a complaint of a thing, as of "refund". Once that is rejected as a thing, its context could
still mark it as an opinion, so it is rejected as both. */
function applyDecision(subject, changes) {
  if (!subject.isImplied || !opinionLabel) return decisions.change(subject, changes);
  const asOpinion = { ...subject, label: opinionLabel };
  const wasRejected = [subject, asOpinion].every((each) => decisions.get(each).decision === "reject");
  const decision = changes.decision === "reject" ? "reject" : wasRejected ? "" : decisions.get(asOpinion).decision;
  decisions.changeTogether([
    [asOpinion, { decision }],
    [subject, changes],
  ]);
}

/* `decision` is accept, reject or a label. */
function decide(subject, decision) {
  if (subject.pattern && decision !== "reject") return;
  const stays = decision === "accept" || decision === subject.label;
  const keepsPolarity = stays || labelNamed(decision)?.opinion;
  applyDecision(subject, { decision: stays ? "accept" : decision, ...(keepsPolarity ? {} : { polarity: "" }) });
}

/* Only a listed opinion can have a polarity, so any other term is made one. */
function polarise(subject, polarity) {
  if (subject.pattern || !opinionLabel) return;
  let { decision } = decisions.get(subject);
  if (!labelAfter(subject).opinion) decision = labelNamed(subject.label).opinion ? "accept" : opinionLabel;
  else if (decision === "reject" || (!decision && !subject.listed)) decision = "accept";
  applyDecision(subject, { decision, polarity });
}

/* None of these buttons moves to another term. */
function showActions(box, subject) {
  const { decision, polarity } = decisions.get(subject);
  const button = (name, isPressed, action) =>
    element("button", { "aria-pressed": isPressed, onclick: singleClick(action) }, name);
  const choice = (name, value) => button(name, decision === value, () => decide(subject, value));
  const reject = choice("Reject", "reject");
  const clear = button("Clear", undefined, () => applyDecision(subject, UNDECIDED));
  const moves = labelNames.filter((name) => name !== subject.label).map((name) => choice(`Move to ${name}`, name));
  const polarities = (opinionLabel ? ["Negative", "Neutral", "Positive"] : []).map((name) =>
    button(name, polarity === name.toLowerCase(), () => polarise(subject, name.toLowerCase())),
  );
  const groups = subject.pattern ? [[reject, clear]] : [[choice("Accept", "accept"), reject, clear], moves, polarities];
  const focused = [...box.querySelectorAll("button")].indexOf(document.activeElement);
  box.replaceChildren(
    ...groups.filter((group) => group.length).map((group) => element("div", { class: "buttons" }, group)),
  );
  box.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

let corrected = null; // the subject in the dialog, or null while it asks for a new term

function correct(subject) {
  corrected = subject;
  showCorrection();
  if (!byId("correction").open) byId("correction").showModal();
}

function askForTerm(text) {
  byId("new-term").value = text;
  correct(null);
  byId("new-term").focus();
}

function describeSpan({ label, term, polarity, wording }) {
  const marked = `Marked here as ${[label, polarity].filter(Boolean).join(", ")}`;
  const scope = "A decision holds for the term in every review.";
  if (!wording) return `${marked}. ${scope}`;
  return `${marked}, in “${wording}”. ${scope} Give the polarity of “${term}” alone, as a negation reverses it.`;
}

function addTerm(label, polarity) {
  const term = byId("new-term").value.trim().replace(/\s+/g, " ").toLowerCase();
  if (!/[\p{L}\p{N}\p{So}]/u.test(term)) return byId("new-term").focus();
  decisions.change({ label, term, pattern: "" }, { decision: "accept", polarity });
  byId("correction").close();
}

function addingButtons({ name, opinion }) {
  const button = (polarity) =>
    element(
      "button",
      { onclick: singleClick(() => addTerm(name, polarity)) },
      `Add to ${name}`,
      polarity && `, ${polarity}`,
    );
  return element("div", { class: "buttons" }, (opinion ? ["negative", "positive"] : [""]).map(button));
}

function showCorrection() {
  byId("new-term").hidden = Boolean(corrected);
  byId("correction-term").hidden = !corrected;
  byId("correction-term").textContent = corrected?.term;
  byId("close-correction").textContent = corrected ? "Done" : "Cancel";
  byId("correction-facts").textContent = corrected ? describeSpan(corrected) : "Add a term that was missed.";
  if (corrected) showActions(byId("correction-actions"), corrected);
  else byId("correction-actions").replaceChildren(...model.labels.map(addingButtons));
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const text = selection.toString().trim();
  const isQuoted = selection.anchorNode?.parentElement?.closest(".said")?.contains(selection.focusNode);
  const button = byId("add-selected");
  button.hidden = !(isQuoted && text && text.length <= byId("new-term").maxLength);
  button.textContent = `Add “${text}” as a term`;
  button.onclick = () => {
    selection.removeAllRanges();
    askForTerm(text);
  };
});
byId("add-selected").onpointerdown = (event) => event.preventDefault(); // which would end the selection
byId("close-correction").onclick = singleClick(() => byId("correction").close());
