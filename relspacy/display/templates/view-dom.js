// Users' text reaches the page only through these, as text nodes and attribute values.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  return setChildren(node, children);
}

function setChildren(node, children) {
  node.replaceChildren();
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const plural = (count, noun, many = noun + "s") =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : many}`;

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

// A list is one stop for Tab, and the arrow keys move within it.
const STEPS = new Map([
  ["ArrowDown", 1], ["ArrowRight", 1], ["ArrowUp", -1], ["ArrowLeft", -1],
  ["Home", -Infinity], ["End", Infinity],
]);

function arrowKeys(list, onMove = () => {}) {
  list.addEventListener("focusin", (event) => setTabStop(list, event.target));
  list.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (STEPS.has(event.key)) {
      const items = [...list.querySelectorAll("[tabindex]")];
      const index = items.indexOf(event.target) + STEPS.get(event.key);
      const next = items[Math.max(0, Math.min(items.length - 1, index))];
      if (!next) return;
      next.focus();
      onMove(next);
    } else return;
    event.preventDefault();
  });
}

function setTabStop(list, item = list.querySelector("[tabindex]")) {
  if (!item?.hasAttribute("tabindex")) return;
  list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  item.setAttribute("tabindex", 0);
}

function setCurrent(list, row) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row?.setAttribute("aria-current", true);
  setTabStop(list, row ?? undefined);
}

// Builds rows a page at a time, so that a long list costs no more than a short one.
function showRows(list, items, makeRow, whenEmpty) {
  const PAGE = 200;
  function extend(from) {
    const rows = items.slice(from, from + PAGE).map(makeRow);
    list.append(...rows);
    const left = items.length - from - PAGE;
    if (left <= 0) return rows;
    const more = html("button", { class: "row more", tabindex: -1 }, `Show more (${left} left)`);
    more.addEventListener("click", () => {
      more.remove();
      extend(from + PAGE)[0].focus();
    });
    list.append(more);
    return rows;
  }
  setChildren(list, [items.length === 0 && html("p", { class: "empty" }, whenEmpty)]);
  extend(0);
  list.scrollTop = 0;
  setTabStop(list);
}

// Scrolls one pane. scrollIntoView would also move the page, or the notebook around it.
function reveal(pane, element) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom - 30) {
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}
