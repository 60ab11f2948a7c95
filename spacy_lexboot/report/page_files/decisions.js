/* The reader's decisions. Each is an item of its own in localStorage, so two tabs cannot overwrite each other. */

const DECISION_COLUMNS = ["label", "term", "decision", "polarity", "pattern"];

class Decisions {
  /* A subject is {label, term, pattern}, with one of the last two empty. */
  constructor(name, onChange) {
    this.prefix = `lexboot:${name}:`;
    this.onChange = onChange;
    this.records = new Map();
    this.history = [];
    this.clock = 0;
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
    this.records.set(key, record);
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

  get(subject) {
    const { label, term, pattern } = subject;
    const blank = { label, term, pattern, decision: "", polarity: "", sent: [], withdrawn: [] };
    return this.records.get(this.key(subject)) ?? blank;
  }

  /* Oldest first: of two that disagree, `lexboot learn` follows the later. */
  all() {
    return [...this.records.values()].sort((a, b) => a.time - b.time);
  }

  change(subject, changes) {
    this.history.push(this.get(subject));
    this.set(subject, changes);
  }

  /* Returns the subject that it restored. */
  undo() {
    const earlier = this.history.pop();
    if (earlier) this.set(earlier, { decision: earlier.decision, polarity: earlier.polarity });
    return earlier;
  }

  set(subject, changes) {
    const record = { ...this.get(subject), ...changes, time: Math.max(Date.now(), this.clock + 1) };
    // A model remembers what was downloaded for it, so the next file must take that back.
    record.withdrawn = record.sent;
    this.write(this.key(subject), record.decision || record.polarity || record.sent.length ? record : null);
    this.onChange();
  }

  empty() {
    [...this.records.keys()].forEach((key) => this.write(key, null));
    this.history = [];
    this.onChange();
  }

  download(labels) {
    const rows = [];
    for (const record of this.all()) {
      rows.push(...record.withdrawn.map((label) => ({ ...record, label, decision: "forget", polarity: "" })));
      if (!record.decision && !record.polarity) continue;
      rows.push(record);
      const touched = labels.filter((label) => label === record.label || label === record.decision);
      this.write(this.key(record), { ...record, sent: [...new Set([...record.sent, ...touched])] });
    }
    const lines = [DECISION_COLUMNS, ...rows.map((row) => DECISION_COLUMNS.map((column) => cell(row[column])))];
    const file = new Blob(lines.map((cells) => cells.join("\t") + "\n"), { type: "text/tab-separated-values" });
    element("a", { href: URL.createObjectURL(file), download: "decisions.tsv" }).click();
    this.atRisk = false;
  }
}

/* As `write_tsv` writes one: quoted where need be, and never a formula. */
function cell(text) {
  const guarded = /^[ ']*[=+\-@\t\r\n]/.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}
