/* Users' text reaches the page only as text nodes, through these. Nothing here parses HTML. */

const byId = (id) => document.getElementById(id);
const count = new Intl.NumberFormat("en").format;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);
}
