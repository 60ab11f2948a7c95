/* The reader's decisions, on top of those that the model keeps. A download holds only what the model lacks.

A subject is {label, term, pattern}, with one of the last two empty, and a state is {decision, polarity}.
Each record is an item of its own in localStorage, so two tabs cannot overwrite each other. Beside its subject
and state it has:
  time        when it was made
  model       the fingerprint of the model whose report it was made in
  seen        the statements on its term that it may overrule: that model's, and any that were downloaded
  sent        the labels under which a download has said something of it
  withdrawn   those of them that it has changed since, and that the next download must take back
  downloaded  whether its present state has been downloaded
Version 0.1.0 wrote records without `model`, `seen` and `downloaded`. */

const UNDECIDED = { decision: "", polarity: "" };
const isDecided = ({ decision, polarity }) => Boolean(decision || polarity);
const isSameState = (a, b) => a.decision === b.decision && a.polarity === b.polarity;

/* What a model remembers of a decision. As in lexicon/decisions.py, to relabel is to reject and to accept. */
function statementsOf({ label, decision, polarity }) {
  const isMoved = labelNames.includes(decision);
  const said = isMoved
    ? [
        [label, "reject"],
        [decision, "accept"],
      ]
    : [[label, decision]];
  said.push([isMoved ? decision : label, polarity]);
  return said.filter(([, verdict]) => verdict).map((pair) => pair.join("\t"));
}

/* The same for a term under any label, and for spellings that differ in case, accents, spaces or a plural. */
function topicOf({ term, pattern }) {
  if (pattern) return `_${pattern.toLowerCase()}`;
  return searchable(term)
    .replaceAll(" ", "")
    .replace(/(ie|[ey])?s*$/, "");
}

class Decisions {
  constructor({ store, fingerprint, decisions }, onChange) {
    Object.assign(this, { prefix: `lexboot:${store}:`, fingerprint, onChange, history: [], clock: 0 });
    this.kept = new Map(decisions.map((decision) => [this.key(decision), decision]));
    this.keptByTopic = Map.groupBy(decisions, topicOf);
    this.records = new Map();
    this.storable = true;
    this.atRisk = false; // some are neither stored nor downloaded
    this.withStorage((storage) => Object.keys(storage).forEach((key) => this.read(key, storage.getItem(key))));
    this.dropFollowed();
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
    this.records.set(key, { seen: [], downloaded: record.sent.length > 0, ...record });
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

  keptState(subject) {
    return this.kept.get(this.key(subject)) ?? UNDECIDED;
  }

  keptStatements(subject) {
    return (this.keptByTopic.get(topicOf(subject)) ?? []).flatMap(statementsOf);
  }

  /* Whether the model keeps all that a record says. */
  follows(record) {
    return new Set(statementsOf(record)).isSubsetOf(new Set(this.keptStatements(record)));
  }

  /* Once a download has reached a model, the browser's copy could only go stale. */
  dropFollowed() {
    for (const [key, record] of this.records) {
      const hasArrived = record.downloaded && record.model !== this.fingerprint && this.follows(record);
      if (hasArrived && isDecided(record)) this.write(key, null);
    }
  }

  /* A record from another model's report holds only if this model cannot know better: it was never
  downloaded, and nothing else has decided on its term since. */
  holds(record) {
    if (record.model === this.fingerprint) return true;
    return !record.downloaded && this.keptStatements(record).every((statement) => record.seen.includes(statement));
  }

  record(subject) {
    const record = this.records.get(this.key(subject));
    return record && this.holds(record) ? record : undefined;
  }

  get(subject) {
    const { label, term, pattern } = subject;
    const { decision, polarity } = this.record(subject) ?? this.keptState(subject);
    return { label, term, pattern, decision, polarity };
  }

  /* Whether the next download has something to say of a subject. */
  isNew(subject) {
    const record = this.record(subject);
    if (!record) return false;
    const takesBack = record.model === this.fingerprint && record.sent.length > 0;
    return takesBack || !isSameState(record, this.keptState(subject));
  }

  /* Those that the model lacks, oldest first: of two that disagree, `lexboot learn` follows the later. */
  pending() {
    return [...this.records.values()].filter((record) => this.isNew(record)).sort((a, b) => a.time - b.time);
  }

  /* Those from other reports that neither hold nor are in the model. */
  setAside() {
    return [...this.records.values()].filter((record) => !this.holds(record) && !this.follows(record));
  }

  /* The model's and then the reader's. One that is taken back stays, until a download has told a model so. */
  all() {
    const own = this.pending().filter((record) => !this.kept.has(this.key(record)));
    return [...this.kept.values(), ...own].map((subject) => this.get(subject));
  }

  change(subject, changes) {
    this.changeTogether([[subject, changes]]);
  }

  /* Takes pairs of a subject and its changes, which one undo takes back. */
  changeTogether(pairs) {
    const steps = pairs
      .map(([subject, changes]) => [this.get(subject), { ...this.get(subject), ...changes }])
      .filter(([earlier, later]) => !isSameState(earlier, later));
    if (steps.length) this.history.push(steps.map(([earlier]) => earlier));
    steps.forEach(([, later]) => this.set(later));
  }

  /* Returns the last subject that it restored. */
  undo() {
    const earlier = this.history.pop() ?? [];
    earlier.forEach((state) => this.set(state));
    return earlier.at(-1);
  }

  set(decided) {
    const { sent = [], seen = [] } = this.record(decided) ?? {};
    const topic = topicOf(decided);
    const downloads = [...this.records.values()].filter((other) => other.downloaded && topicOf(other) === topic);
    const record = {
      ...decided,
      time: Math.max(Date.now(), this.clock + 1),
      model: this.fingerprint,
      seen: [...new Set([...seen, ...this.keptStatements(decided), ...downloads.flatMap(statementsOf)])],
      sent,
      withdrawn: sent,
      downloaded: false,
    };
    const isNeeded = sent.length > 0 || !isSameState(record, this.keptState(decided));
    this.write(this.key(decided), isNeeded ? record : null);
    this.onChange();
  }

  discard() {
    [...this.pending(), ...this.setAside()].forEach((record) => this.write(this.key(record), null));
    this.history = [];
    this.onChange();
  }

  download() {
    const rows = [];
    for (const record of this.pending()) {
      const key = this.key(record);
      // A model remembers what it was given, so the file must first take that back.
      const given = new Set([...record.withdrawn, ...(this.kept.has(key) ? [record.label] : [])]);
      for (const label of given) rows.push({ ...record, label, decision: "forget", polarity: "" });
      if (isDecided(record)) rows.push(record);
      const touched = labelNames.filter((label) => label === record.label || label === record.decision);
      const sent = [...new Set([...record.sent, ...touched])];
      this.write(key, { ...record, sent, model: this.fingerprint, downloaded: true });
    }
    saveDecisionFile(rows);
    this.atRisk = false;
  }
}

const decisions = new Decisions(model, () => showDecisions());
