/* The buttons that decide on a term, wherever it is seen, and the dialog that holds them for a span. */

const opinionLabel = model.labels.find((label) => label.opinion)?.name;

/* The label that a term will have once the decision on it is followed. */
const labelAfter = (subject) => labelNamed(decisions.get(subject).decision) ?? labelNamed(subject.label);

/* `decision` is accept, reject or a label. */
function decide(subject, decision) {
  if (subject.pattern && decision !== "reject") return;
  const stays = decision === "accept" || decision === subject.label;
  const keepsPolarity = stays || labelNamed(decision)?.opinion;
  decisions.change(subject, { decision: stays ? "accept" : decision, ...(keepsPolarity ? {} : { polarity: "" }) });
}

/* Only a listed opinion can have a polarity, so any other term is made one. */
function polarise(subject, polarity) {
  if (subject.pattern || !opinionLabel) return;
  let { decision } = decisions.get(subject);
  if (!labelAfter(subject).opinion) decision = labelNamed(subject.label).opinion ? "accept" : opinionLabel;
  else if (decision === "reject" || (!decision && !subject.listed)) decision = "accept";
  decisions.change(subject, { decision, polarity });
}

/* None of them moves to another term, so a second click can only repeat the first. */
function showActions(box, subject) {
  const { decision, polarity } = decisions.get(subject);
  const button = (name, pressed, onclick) => element("button", { "aria-pressed": pressed, onclick }, name);
  const choice = (name, value) => button(name, decision === value, () => decide(subject, value));
  const others = labelNames.filter((name) => name !== subject.label);
  const polarities = opinionLabel ? ["negative", "neutral", "positive"] : [];
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  const focused = [...box.children].indexOf(document.activeElement);
  box.replaceChildren(
    ...(subject.pattern ? [] : [choice("Accept", "accept")]),
    choice("Reject", "reject"),
    ...(subject.pattern ? [] : others.map((name) => choice(`Move to ${name}`, name))),
    ...(subject.pattern ? [] : polarities.map((own) => button(capital(own), polarity === own, () => polarise(subject, own)))),
    button("Clear", undefined, () => decisions.change(subject, UNDECIDED)),
  );
  box.children[focused]?.focus();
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

function showCorrection() {
  byId("new-term").hidden = Boolean(corrected);
  byId("correction-term").hidden = !corrected;
  if (corrected) {
    const now = [corrected.label, corrected.polarity].filter(Boolean).join(", ");
    byId("correction-term").textContent = corrected.term;
    byId("correction-facts").textContent = `Marked here as ${now}. A decision holds for the term in every review.`;
    return showActions(byId("correction-actions"), corrected);
  }
  const add = (label, polarity = "") => () => {
    const term = byId("new-term").value.trim().replace(/\s+/g, " ").toLowerCase();
    if (!/[\p{L}\p{N}\p{So}]/u.test(term)) return byId("new-term").focus();
    decisions.change({ label, term, pattern: "" }, { decision: "accept", polarity });
    byId("correction").close();
  };
  const choices = model.labels.flatMap(({ name, opinion }) =>
    (opinion ? ["negative", "positive"] : [""]).map((polarity) =>
      element("button", { onclick: add(name, polarity) }, `Add to ${name}`, polarity && `, ${polarity}`),
    ),
  );
  byId("correction-facts").textContent = "Add a term that was missed.";
  byId("correction-actions").replaceChildren(...choices);
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const text = selection.toString().trim();
  const isQuoted = selection.anchorNode?.parentElement?.closest(".said")?.contains(selection.focusNode);
  const button = byId("add-selected");
  button.hidden = !(isQuoted && text && text.length <= 200);
  button.textContent = `Add “${text}” as a term`;
  button.onclick = () => askForTerm(text);
});
byId("add-selected").onpointerdown = (event) => event.preventDefault(); // which would end the selection
byId("close-correction").onclick = () => byId("correction").close();
