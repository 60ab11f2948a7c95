/* A label's scores against their ranks, with the cut and the chosen term marked. */

const PLOT = { left: 26, right: 392, top: 8, bottom: 120, points: 366 };

class Plot {
  constructor(svg, onPick) {
    this.svg = svg;
    svg.addEventListener("click", (event) => {
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const rank = Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * this.terms.length);
      onPick(this.terms[Math.max(0, Math.min(rank, this.terms.length) - 1)]);
    });
  }

  x(rank) {
    return PLOT.left + ((PLOT.right - PLOT.left) * rank) / Math.max(1, this.terms.length);
  }

  y(score) {
    return PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - this.low)) / (this.high - this.low);
  }

  draw({ name, terms, trusted }, cut) {
    if (terms === this.terms) return;
    this.terms = terms;
    this.low = Math.min(0, terms.at(-1)?.score ?? 0);
    this.high = Math.max(1, terms[0]?.score ?? 1);
    const step = Math.ceil(terms.length / PLOT.points);
    const drawn = terms.filter(({ rank }) => (rank - 1) % step === 0 || rank === trusted || rank === terms.length);
    const points = (some) => some.map(({ rank, score }) => `${this.x(rank)},${this.y(score)}`).join(" ");
    const kept = points(drawn.filter(({ under }) => !under));
    const text = (x, y, anchor, words, style = "") =>
      shape("text", { x, y, "text-anchor": anchor, class: style }, words);
    const [cutX, cutY] = [this.x(trusted), this.y(Math.max(this.low, Math.min(cut, this.high)))];
    const side = trusted > 0.6 * terms.length ? -1 : 1; // where there is room, off the curve
    const caption = `cut ${cut}: ${count(trusted)} terms`;
    this.dot = shape("circle", { r: 3.5 });
    this.svg.ariaLabel = `Score against rank for ${name}; ${caption}`;
    this.svg.replaceChildren(
      ...[this.low, (this.low + this.high) / 2, this.high].flatMap((score) => [
        shape("path", { class: "grid", d: `M${PLOT.left},${this.y(score)}H${PLOT.right}` }),
        text(PLOT.left - 5, this.y(score) + 3, "end", +score.toPrecision(2)),
      ]),
      ...[0, 0.25, 0.5, 0.75, 1].map((share) => {
        const rank = Math.max(1, Math.round(share * terms.length));
        return text(this.x(rank), PLOT.bottom + 14, share < 1 ? "middle" : "end", count(rank));
      }),
      shape("polygon", { class: "area", points: `${this.x(1)},${PLOT.bottom} ${kept} ${cutX},${PLOT.bottom}` }),
      shape("polyline", { class: "curve", points: points(drawn) }),
      shape("path", { class: "cut", fill: "none", d: `M${PLOT.left},${cutY}H${cutX}V${PLOT.bottom}` }),
      text(cutX + 7 * side, side > 0 ? cutY - 5 : cutY + 14, side > 0 ? "start" : "end", caption, "cut-text"),
      this.dot,
    );
  }

  mark(term) {
    const place = term && { cx: this.x(term.rank), cy: this.y(term.score) };
    filled(this.dot, { ...place, visibility: term ? "visible" : "hidden" }, []);
  }
}
