/* Users' text reaches the page only as text nodes, through these. Nothing here parses HTML. */

const byId = (id) => document.getElementById(id);
const count = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("-", " ");

/* Each part of the data is parsed when it is first needed, so that the page opens quickly. */
function dataPart(name) {
  let data;
  return () => (data ??= JSON.parse(byId(`${name}-data`).textContent));
}

const model = dataPart("model")();
const labelNames = model.labels.map((label) => label.name);
const labelNamed = (name) => model.labels[labelNames.indexOf(name)];

/* An attribute whose value is a function is a handler, and a child that is null or false is left out. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/* The attributes that make any element a button. */
function pressable(action) {
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    action();
  };
  return { role: "button", tabindex: 0, onclick: action, onkeydown };
}

/* A click handler that ignores the second click of a double click, as the first may have changed what is under it. */
const singleClick = (action) => (event) => void (event.detail < 2 && action());

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);
}
