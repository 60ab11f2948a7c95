/* A sortable table that draws only the rows in sight, so its length does not matter. */

const ROW_HEIGHT = 30;

class Table {
  /* A column is {name, width, value(item), show(item)?, number?, largestFirst?}. */
  constructor(root, onSelect) {
    Object.assign(this, { root, onSelect, columns: [], items: [], place: 0 });
    [this.head, this.scroller, this.body] = [".head", ".scroller", ".rows"].map((s) => root.querySelector(s));
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    this.body.addEventListener("mousedown", (event) => {
      const row = event.target.closest(".row");
      if (!row) return;
      event.preventDefault(); // the row is about to be redrawn, and the focus would go with it
      root.focus();
      this.select(Number(row.dataset.place));
    });
  }

  get current() {
    return this.items[this.place];
  }

  get pageSize() {
    return Math.ceil(this.scroller.clientHeight / ROW_HEIGHT);
  }

  setColumns(columns) {
    if (columns === this.columns) return;
    Object.assign(this, { columns, sorted: columns[0], direction: 1 });
    this.root.style.setProperty("--columns", columns.map((column) => column.width).join(" "));
    this.head.replaceChildren(
      ...columns.map((column) => {
        const button = element("button", {}, column.name);
        button.onclick = () => {
          this.direction = column === this.sorted ? -this.direction : column.largestFirst ? -1 : 1;
          this.sorted = column;
          this.setItems(this.given);
        };
        return element("div", { role: "columnheader", class: column.number ? "number" : "" }, button);
      }),
    );
  }

  setItems(items) {
    const { sorted, direction } = this;
    const compare = sorted.number ? (a, b) => a - b : new Intl.Collator("en").compare;
    const keyed = items.map((item) => [sorted.value(item), item]);
    this.given = items;
    this.items = keyed.sort((a, b) => direction * compare(a[0], b[0])).map((pair) => pair[1]);
    this.columns.forEach((column, place) => {
      this.head.children[place].ariaSort = column !== sorted ? null : direction > 0 ? "ascending" : "descending";
    });
    this.root.ariaRowCount = items.length + 1;
    this.body.style.height = `${items.length * ROW_HEIGHT}px`;
    this.select(0);
  }

  select(place) {
    this.place = Math.max(0, Math.min(place, this.items.length - 1));
    const top = this.place * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.scroller;
    this.scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight));
    this.draw();
    this.onSelect(this.current);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.scroller.scrollTop / ROW_HEIGHT) - 5);
    const visible = this.items.slice(first, first + this.pageSize + 10);
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.body.replaceChildren(...visible.map((item, step) => this.row(item, first + step)));
    this.root.setAttribute("aria-activedescendant", `row-${this.place}`);
  }

  row(item, place) {
    const cells = this.columns.map(({ show, value, number }) =>
      element("div", { role: "gridcell", class: number ? "number" : "" }, (show ?? value)(item)),
    );
    const attributes = {
      id: `row-${place}`,
      role: "row",
      class: item.under ? "row under" : "row",
      "data-place": place,
      "aria-rowindex": place + 2,
      "aria-selected": place === this.place,
    };
    return element("div", attributes, ...cells);
  }
}
