// Every element is made here. Strings become text nodes, so a user's text is never read as markup.

export function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Steps round the colour wheel by the golden angle, so that neighbours in an order differ.
export function colour(index) {
  return `hsl(${(215 + 137.5 * index) % 360} 62% ${index % 2 ? 36 : 44}%)`;
}

export function swatch(background) {
  return html("span", { class: "swatch", style: `background: ${background}` });
}

// The elements that show one stop light up together under the pointer.
export function standsFor(stop, node) {
  node.dataset.stop = stop.id;
  const light = (on) => () => document.querySelectorAll(`[data-stop="${CSS.escape(stop.id)}"]`)
    .forEach((other) => other.classList.toggle("lit", on));
  node.addEventListener("pointerenter", light(true));
  node.addEventListener("pointerleave", light(false));
  return node;
}

export function describe(stop) {
  return [
    stop.id,
    stop.name,
    stop.zone && `zone ${stop.zone}`,
    stop.arrival && `arrives ${stop.arrival}`,
    stop.window && `window ${stop.window}`,
    stop.late && `${stop.late} late`,
    stop.reason,
    stop.notice,
  ].filter(Boolean).join("\n");
}
