/* A sortable table that draws only the rows in sight, so its length does not matter. */

const ROW_HEIGHT = 32;
const SPARE_ROWS = 5; // that are drawn above and below those in sight

class Table {
  /* A column is {name, width, value(item), show(item)?, number?, largestFirst?, needs?}. One that `needs` a
  width in pixels is left out of a narrower table. */
  constructor(root, onSelect) {
    Object.assign(this, { root, onSelect, columns: [], shown: [], items: [], memory: {} });
    this.head = root.querySelector(".head");
    this.scroller = root.querySelector(".scroller");
    this.body = root.querySelector(".rows");
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => {
      this.drawHead();
      this.draw();
    }).observe(this.scroller);
    this.body.addEventListener("mousedown", (event) => {
      const row = event.target.closest(".row");
      if (!row) return;
      event.preventDefault(); // the row is about to be redrawn, and the focus would go with it
      root.focus({ preventScroll: true });
      this.select(Number(row.dataset.place));
    });
  }

  get place() {
    return this.memory.place ?? 0;
  }

  get current() {
    return this.items[this.place];
  }

  get pageSize() {
    return Math.ceil(this.scroller.clientHeight / ROW_HEIGHT);
  }

  /* `memory` is where this list's sort, row and scroll are kept while another is shown. */
  show(columns, items, memory) {
    Object.assign(this, { columns, given: items, memory });
    const { sorted, direction, scroll = 0 } = memory;
    const compare = sorted?.number ? (a, b) => a - b : new Intl.Collator("en").compare;
    const keyed = sorted && items.map((item) => [sorted.value(item), item]);
    this.items = keyed ? keyed.sort((a, b) => direction * compare(a[0], b[0])).map((pair) => pair[1]) : items;
    this.root.ariaRowCount = items.length + 1;
    this.body.style.height = `${items.length * ROW_HEIGHT}px`;
    this.drawHead();
    this.scroller.scrollTop = scroll;
    memory.place = this.nearestPlace(this.place);
    this.draw();
    this.onSelect(this.current);
  }

  sortBy(column) {
    const { sorted, direction } = this.memory;
    const firstDirection = column.largestFirst ? -1 : 1;
    const changes = { sorted: column, direction: column === sorted ? -direction : firstDirection, place: 0, scroll: 0 };
    this.show(this.columns, this.given, Object.assign(this.memory, changes));
    this.head.querySelector("[aria-sort] button").focus(); // the one that was pressed has been redrawn
  }

  nearestPlace(place) {
    return Math.max(0, Math.min(place, this.items.length - 1));
  }

  select(place) {
    this.memory.place = this.nearestPlace(place);
    const top = this.place * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.scroller;
    this.scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight));
    this.draw();
    this.onSelect(this.current);
  }

  drawHead() {
    const { sorted, direction } = this.memory;
    this.shown = this.columns.filter(({ needs = 0 }) => needs <= this.root.clientWidth);
    this.root.style.setProperty("--columns", this.shown.map((column) => column.width).join(" "));
    const heading = (column) => {
      const order = column !== sorted ? undefined : direction > 0 ? "ascending" : "descending";
      const button = element("button", { onclick: () => this.sortBy(column) }, column.name);
      const attributes = { role: "columnheader", class: column.number ? "number" : "", "aria-sort": order };
      return element("div", attributes, button);
    };
    this.head.replaceChildren(...this.shown.map(heading));
  }

  draw() {
    if (!this.root.clientWidth) return; // it is hidden, and has lost its scroll
    this.memory.scroll = this.scroller.scrollTop;
    const first = Math.max(0, Math.floor(this.memory.scroll / ROW_HEIGHT) - SPARE_ROWS);
    const visible = this.items.slice(first, first + this.pageSize + 2 * SPARE_ROWS);
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.body.replaceChildren(...visible.map((item, step) => this.row(item, first + step)));
    this.root.setAttribute("aria-activedescendant", `row-${this.place}`);
  }

  row(item, place) {
    const cells = this.shown.map(({ show, value, number }) =>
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
    return element("div", attributes, cells);
  }
}
