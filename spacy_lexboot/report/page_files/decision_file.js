/* The file that `--decisions` reads. Its cells are written as io/cells.py and the csv module write them. */

const DECISION_COLUMNS = ["label", "term", "decision", "polarity", "pattern"];
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;
const FORMULA = /^[ ']*[=+\-@\t\r\n]/;
const NUMBER = /^(-|\+(?=\p{Nd}+[.,]\p{Nd}+$))(\p{Nd}+([.,]\p{Nd}+)*|\.\p{Nd}+)([eE][+-]?\p{Nd}+)? ?%?$/u;

/* Quoted where need be, and never a formula. */
function tableCell(text) {
  const printable = text.replace(CONTROLS, " ").replace(/\r(?!\n)/g, "\n");
  const guarded = FORMULA.test(printable) && !NUMBER.test(printable) ? `'${printable}` : printable;
  return /["\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function saveDecisionFile(rows) {
  const cells = rows.map((row) => DECISION_COLUMNS.map((column) => tableCell(row[column])));
  const lines = [DECISION_COLUMNS, ...cells].map((line) => `${line.join("\t")}\n`);
  const file = new Blob(lines, { type: "text/tab-separated-values" });
  element("a", { href: URL.createObjectURL(file), download: "decisions.tsv" }).click();
}
