/* The terms and sentences of a pattern, which are looked for in the quotes that the page holds. */

const PATTERN_TERMS = 20;
const PATTERN_EXAMPLES = 3;

/* An expression for the words on one side of a pattern's "_". A relation of a parse is a gap, as "..." is. */
function sideOf(text) {
  const parts = text.split(" ").filter(Boolean).map((word) => {
    if (word === "..." || /\w:\w/.test(word)) return "(?:[\\p{L}']{1,6}\\s+){0,3}";
    if (word === ".") return "(?:[.!?]+|^|$)";
    if (word === "number") return "(?:number|\\d[\\d.,]*)";
    return /^\p{L}/u.test(word) && word !== "n't" ? `(?<!\\p{L})${RegExp.escape(word)}(?:(?=n't)|(?!\\p{L}))` : RegExp.escape(word);
  });
  return `\\s*${parts.join("\\s*")}\\s*`;
}

function patternMatches({ label, pattern }) {
  const sides = ` ${pattern} `.split(" _ ");
  if (!findings || sides.length !== 2) return [];
  const [left, right] = [new RegExp(`${sideOf(sides[0])}$`, "iu"), new RegExp(`^${sideOf(sides[1])}`, "iu")];
  const { passages, terms } = quoteData();
  const matches = [];
  for (const [number, [, pieces]] of passages.entries()) {
    const texts = pieces.map(pieceText);
    for (const [at, piece] of pieces.entries()) {
      if (!isSpan(piece) || labelNames[terms[piece[0]][0]] !== label) continue;
      const before = texts.slice(Math.max(0, at - 4), at).join("") + (piece[3] ?? "");
      const after = (piece[4] ?? "") + texts.slice(at + 1, at + 5).join("");
      if (right.test(after) && left.test(before.slice(-60))) matches.push({ number, at, term: terms[piece[0]][1] });
    }
  }
  return matches;
}

/* `known` are the entries of its label, which name the patterns that say most about them. */
function patternDetails(item, known) {
  const matches = patternMatches(item);
  const number = lexiconData().patterns.indexOf(item.pattern);
  const behind = known.filter(({ under, patterns }) => !under && patterns?.includes(number));
  const terms = new Set([...behind.toSorted((a, b) => b.frequency - a.frequency), ...matches].map(({ term }) => term));
  const short = matches.filter(({ number }) => !quoteData().whole.includes(number));
  return {
    terms: [...terms].slice(0, PATTERN_TERMS),
    examples: (short.length ? short : matches).slice(0, PATTERN_EXAMPLES).map(({ number, at }) => quoteOf(number, new Set([at]))),
  };
}
