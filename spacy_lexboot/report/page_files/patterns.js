/* The terms and sentences of a pattern, which are looked for in the quotes that the page holds.

The page has no parse, so it matches a pattern of a parse by its words and their order. */

const PATTERN_TERMS = 20;
const PATTERN_EXAMPLES = 3;
const PATTERN_REACH = 60; // characters on each side of a term
const GAP = "(?:[\\p{L}']{1,6}\\s+){0,3}"; // a few short words

/* Write AutoSlog's "<subj> was burnt" as "_ ... burnt", and a dependency's relation as a gap too. */
function asWindow(pattern) {
  return pattern
    .replace(/^<subj> (was )?/, "_ ... ")
    .replace(/<(dobj|np)>$/, "... _")
    .replace(" (noun)", "")
    .replace(/\S+:(?:prep|conj)_(\p{L}+):\S+/u, "... $1 ...")
    .replace(/\S+:\w+:\S+/, "...");
}

function wordExpression(word) {
  if (word === "...") return GAP;
  if (word === ".") return "(?:[.!?]+|^|$)";
  if (word === "0") return "\\d[\\d.,]*"; // which stands for any number
  const isWhole = /^\p{L}/u.test(word) && word !== "n't";
  return isWhole ? `(?<!\\p{L})${RegExp.escape(word)}(?:(?=n't)|(?!\\p{L}))` : RegExp.escape(word);
}

/* A function that tells whether the texts before and after a term fit a pattern. */
function patternTest(pattern) {
  const sides = ` ${asWindow(pattern)} `.split(" _ ");
  if (sides.length !== 2) return () => false;
  const [left, right] = sides.map((side) => ["", ...side.split(" ").filter(Boolean).map(wordExpression), ""]);
  const ending = new RegExp(`${left.join("\\s*")}$`, "iu");
  const beginning = new RegExp(`^${right.join("\\s*")}`, "iu");
  return ({ before, after }) => beginning.test(after) && ending.test(before);
}

/* Each quoted mention of a label's terms, with the text around it. "Fried rice" is a mention of "rice" too. */
function mentionsOf(label) {
  if (!findings) return [];
  const listed = new Set(itemsOf(label, "terms").flatMap((item) => (item.listed ? [item.term] : [])));
  const mentions = [];
  for (const [number, [, pieces]] of quoteData().passages.entries()) {
    const texts = pieces.map((piece) => pieceText(piece).replaceAll("’", "'"));
    for (const [at, piece] of pieces.entries()) {
      if (!isSpan(piece) || subjectOf(piece[0]).label !== label.name) continue;
      const [termNumber, , text, opening = "", closing = ""] = piece;
      const before = (texts.slice(0, at).join("") + opening).slice(-PATTERN_REACH);
      const after = (closing + texts.slice(at + 1).join("")).slice(0, PATTERN_REACH);
      mentions.push({ number, at, term: subjectOf(termNumber).term, before, after });
      for (const { 0: word, index } of text.includes(" ") ? text.toLowerCase().matchAll(/\S+/g) : []) {
        const around = { before: before + text.slice(0, index), after: text.slice(index + word.length) + after };
        if (listed.has(word)) mentions.push({ number, at, term: word, ...around });
      }
    }
  }
  return mentions;
}

function patternDetails(item) {
  const label = labelNamed(item.label);
  const matches = (label.mentions ??= mentionsOf(label)).filter(patternTest(item.pattern));
  // The entries name the patterns that say most about them, so those need no quote.
  const patternNumber = lexiconData().patterns.indexOf(item.pattern);
  const behind = itemsOf(label, "terms").filter(({ listed, patterns }) => listed && patterns?.includes(patternNumber));
  behind.sort((a, b) => b.frequency - a.frequency);
  const sentences = matches.filter(({ number }) => !quoteData().whole.includes(number));
  const examples = new Map((sentences.length ? sentences : matches).map(({ number, at }) => [number, at]));
  return {
    terms: [...new Set([...behind, ...matches].map(({ term }) => term))].slice(0, PATTERN_TERMS),
    examples: [...examples].slice(0, PATTERN_EXAMPLES).map(([number, at]) => quoteOf(number, new Set([at]))),
  };
}
