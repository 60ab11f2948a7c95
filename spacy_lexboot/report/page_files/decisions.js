/* The reader's decisions, on top of those that the model keeps.

A subject is {label, term, pattern}, with one of the last two empty, and a state is {decision, polarity}.
Each record is an item of its own in localStorage, so two tabs cannot overwrite each other. Beside its subject
and state it has:
  model       the fingerprint of the model whose report it was made in
  replaces    the states that it may replace: that model's, and any that were downloaded
  sent        the labels under which a download has said something of it
  downloaded  whether its present state has been downloaded */

const DECISION_COLUMNS = ["label", "term", "decision", "polarity", "pattern"];
const UNDECIDED = { decision: "", polarity: "" };
const stateOf = ({ decision, polarity }) => `${decision}\t${polarity}`;

class Decisions {
  constructor({ store, fingerprint, decisions }, onChange) {
    Object.assign(this, { prefix: `lexboot:${store}:`, fingerprint, onChange, history: [], clock: 0 });
    this.kept = new Map(decisions.map((decision) => [this.key(decision), decision]));
    this.records = new Map();
    this.storable = true;
    this.atRisk = false; // some are neither stored nor downloaded
    this.withStorage((storage) => Object.keys(storage).forEach((key) => this.read(key, storage.getItem(key))));
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== null) this.read(key, newValue);
      onChange();
    });
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault());
  }

  withStorage(use) {
    try {
      use(localStorage);
    } catch {
      this.storable = false; // it is switched off, or full
    }
  }

  read(key, json) {
    if (!key.startsWith(this.prefix)) return;
    if (json === null) return void this.records.delete(key);
    const record = JSON.parse(json);
    this.records.set(key, { replaces: [stateOf(UNDECIDED)], downloaded: record.sent.length > 0, ...record });
    this.clock = Math.max(this.clock, record.time);
  }

  write(key, record) {
    const json = record && JSON.stringify(record);
    this.read(key, json);
    this.withStorage((storage) => (record ? storage.setItem(key, json) : storage.removeItem(key)));
    this.atRisk = !this.storable;
  }

  key({ label, term, pattern }) {
    return this.prefix + JSON.stringify([label, term, pattern]);
  }

  keptState(key) {
    return stateOf(this.kept.get(key) ?? UNDECIDED);
  }

  /* A record from another model's report holds only if this model cannot know better: it was never
  downloaded, and nothing else has decided on its subject since. */
  record(key) {
    const record = this.records.get(key);
    if (!record || record.model === this.fingerprint) return record;
    return !record.downloaded && record.replaces.includes(this.keptState(key)) ? record : undefined;
  }

  get(subject) {
    const { label, term, pattern } = subject;
    const key = this.key(subject);
    const { decision, polarity } = this.record(key) ?? this.kept.get(key) ?? UNDECIDED;
    return { label, term, pattern, decision, polarity };
  }

  isNew(subject) {
    const key = this.key(subject);
    const record = this.record(key);
    if (!record) return false;
    return stateOf(record) !== this.keptState(key) || (record.model === this.fingerprint && record.sent.length > 0);
  }

  /* Those that the model lacks, oldest first: of two that disagree, `lexboot learn` follows the later. */
  pending() {
    return [...this.records.values()].filter((record) => this.isNew(record)).sort((a, b) => a.time - b.time);
  }

  /* The model's and the reader's, with those of the model that the reader has taken back. */
  all() {
    const kept = [...this.kept.values()].filter((subject) => !this.isNew(subject));
    const own = this.pending().filter((record) => record.decision || record.polarity || this.kept.has(this.key(record)));
    return [...kept, ...own].map((subject) => this.get(subject));
  }

  change(subject, changes) {
    const earlier = this.get(subject);
    if (stateOf({ ...earlier, ...changes }) === stateOf(earlier)) return;
    this.history.push(earlier);
    this.set({ ...earlier, ...changes });
  }

  /* Returns the subject that it restored. */
  undo() {
    const earlier = this.history.pop();
    if (earlier) this.set(earlier);
    return earlier;
  }

  set(decided) {
    const key = this.key(decided);
    const { sent = [], replaces = [] } = this.record(key) ?? {};
    const time = Math.max(Date.now(), this.clock + 1);
    const record = { ...decided, sent, time, model: this.fingerprint, downloaded: false };
    record.replaces = [...new Set([...replaces, this.keptState(key)])];
    record.withdrawn = sent;
    this.write(key, stateOf(record) !== this.keptState(key) || sent.length ? record : null);
    this.onChange();
  }

  discard() {
    this.pending().forEach((record) => this.write(this.key(record), null));
    this.history = [];
    this.onChange();
  }

  download() {
    const rows = [];
    for (const record of this.pending()) {
      const key = this.key(record);
      // A model remembers what it was given, so the file must first take that back.
      const given = new Set([...record.withdrawn, ...(this.kept.has(key) ? [record.label] : [])]);
      rows.push(...[...given].map((label) => ({ ...record, label, decision: "forget", polarity: "" })));
      if (record.decision || record.polarity) rows.push(record);
      const touched = labelNames.filter((label) => label === record.label || label === record.decision);
      const [sent, replaces] = [[...new Set([...record.sent, ...touched])], [...record.replaces, stateOf(record)]];
      this.write(key, { ...record, sent, replaces, model: this.fingerprint, downloaded: true });
    }
    const lines = [DECISION_COLUMNS, ...rows.map((row) => DECISION_COLUMNS.map((column) => cell(row[column])))];
    const file = new Blob(lines.map((cells) => cells.join("\t") + "\n"), { type: "text/tab-separated-values" });
    element("a", { href: URL.createObjectURL(file), download: "decisions.tsv" }).click();
    this.atRisk = false;
  }
}

/* As `table_text` and the csv module write one: quoted where need be, and never a formula. */
function cell(text) {
  const guarded = /^[ ']*[=+\-@\t\r\n]/.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

const decisions = new Decisions(model, () => showDecisions());
