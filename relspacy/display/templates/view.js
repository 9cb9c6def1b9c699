// The page's state, its filters and its lists. Only the open document is drawn.

const documents = JSON.parse(byId("data").textContent);
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").toLowerCase().replace(/\s+/g, " ").trim();
for (const doc of documents) {
  for (const entity of doc.entities) Object.assign(entity, { doc, folded: entity.aliases.map(fold).join("\n") });
  for (const relation of doc.relations) {
    Object.assign(relation, { head: doc.entities[relation.head], tail: doc.entities[relation.tail] });
  }
}
const allRelations = documents.flatMap((doc) => doc.relations);

const HUES = new Map([["PERSON", 265], ["ORGANIZATION", 205], ["GPE", 28], ["LOCATION", 140], ["FACILITY", 335]]);
for (const [alias, label] of [["PER", "PERSON"], ["ORG", "ORGANIZATION"], ["LOC", "LOCATION"], ["FAC", "FACILITY"]]) {
  HUES.set(alias, HUES.get(label));
}
function hue(label) {
  if (!HUES.has(label)) HUES.set(label, (HUES.size * 137.5) % 360);
  return `--hue: ${HUES.get(label)}`;
}

const state = {
  labels: new Set(), verdicts: new Set(), name: "", score: 0,
  doc: null, pinned: null, chosen: null, pieces: [], graph: null,
};
const pressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const graphKey = (entity) => (pressed("graph-all") ? entity.key ?? entity : entity);
const involves = (relation, entity) => relation.head === entity || relation.tail === entity;

function passes(relation) {
  return (
    (state.labels.size === 0 || state.labels.has(relation.label)) &&
    (state.verdicts.size === 0 || state.verdicts.has(relation.verdict)) &&
    (relation.score ?? 1) >= state.score &&
    (relation.head.folded.includes(state.name) || relation.tail.folded.includes(state.name))
  );
}

function describe({ head, label, subtype, tail, symmetric }) {
  return `${head.name} ${symmetric ? "↔" : "→"} ${tail.name}: ${label}${subtype ? "/" + subtype : ""}`;
}

// Lighting up

function entityControl(entities, classes) {
  const light = () => highlight({ entity: entities[0] });
  const unlight = () => highlight();
  return {
    class: `typed ${classes}`, style: hue(entities[0].label), role: "button", tabindex: -1,
    onmouseenter: light, onfocus: light, onmouseleave: unlight, onblur: unlight,
    // Where mentions nest, each click moves on to the next entity.
    onclick: () => pin(entities[entities.indexOf(state.pinned) + 1] ?? null),
  };
}

function highlight({ entity, relation } = { entity: state.pinned, relation: state.chosen }) {
  const entities = relation ? [relation.head, relation.tail] : entity ? [entity] : [];
  const evidence = relation?.evidence ?? [];
  for (const { start, end, element, entities: here } of state.pieces) {
    element.classList.toggle("lit", here.some((one) => entities.includes(one)));
    element.classList.toggle("evidence", evidence.some(([from, to]) => from <= start && end <= to));
  }
  const keys = entities.map(graphKey);
  for (const node of state.graph.nodes) node.element?.classList.toggle("lit", keys.includes(node.key));
  for (const edge of state.graph.edges) {
    const ends = [edge.head.key, edge.tail.key];
    edge.element.classList.toggle("lit", keys.length > 0 && keys.every((key) => ends.includes(key)));
  }
}

function pin(entity) {
  if (entity && entity.doc !== state.doc) openDocument(entity.doc);
  Object.assign(state, { pinned: entity, chosen: null });
  showRelations();
  highlight();
  if (!byId("text").contains(document.activeElement)) reveal(byId("reader"), byId("text").querySelector(".lit"));
}

function choose(relation, row) {
  state.chosen = relation;
  setCurrent(byId("relations"), row);
  highlight();
  const first = state.pieces.find(({ start, element }) => start >= relation.evidence[0]?.[0] && !element.hidden);
  reveal(byId("reader"), first?.element);
  reveal(byId("graph"), byId("graph").querySelector(".edge.lit"));
}

// The panes

function relationRow(relation) {
  const name = (entity) => html("bdi", { class: "typed", style: hue(entity.label), title: entity.label }, entity.name);
  const quotes = relation.evidence.slice(0, relation.inferred ? 3 : 1);
  const unquoted = relation.evidence.length - quotes.length;
  return html("button", {
      class: "row", tabindex: -1,
      onclick: (event) => choose(relation, event.currentTarget),
      onmouseenter: () => highlight({ relation }), onmouseleave: () => highlight(),
    },
    html("span", { class: "line" },
      html("span", { class: "fact" },
        name(relation.head), " ",
        html("span", { class: "link" },
          relation.label, relation.subtype && html("span", {}, "/" + relation.subtype), relation.symmetric ? " ↔" : " →"),
        " ", name(relation.tail),
        relation.inferred && html("span", { class: "tag" }, "inferred"),
        relation.verdict && html("span", { class: `tag ${relation.verdict}` }, relation.verdict)),
      relation.score !== null && html("span", { class: "score", title: "Score" }, relation.score.toFixed(2))),
    quotes.map((passage) => quote(state.doc, passage, relation)),
    unquoted > 0 && html("span", { class: "quote" }, `+ ${plural(unquoted, "more sentence")}`));
}

function showRelations() {
  const { doc, pinned } = state;
  const shown = doc.shown.filter((relation) => !pinned || involves(relation, pinned));
  const total = doc.relations.length;
  byId("relations-count").textContent = shown.length === total ? total : `${shown.length} of ${total}`;
  byId("unpin").hidden = !pinned;
  byId("unpin").textContent = pinned ? `${shorten(pinned.name, 22)} ×` : "";
  showRows(byId("relations"), shown, relationRow, total ? "No relation here passes the filters." : "No relations in this document.");
}

function showGraph() {
  const relations = pressed("graph-all") ? allRelations.filter(passes) : state.doc.shown;
  const { nodes, total, whole } = (state.graph = drawGraph(byId("graph"), relations, graphKey));
  const count = plural(total, "entity", "entities");
  byId("graph-count").textContent = whole ? count : `the best connected ${nodes.length} of ${count}; filter to see others`;
  highlight();
}

function documentRow(doc) {
  doc.row = html("button", { class: "row", tabindex: -1, title: doc.id, onclick: () => openDocument(doc) },
    html("span", { class: "line" }, html("span", { class: "clip" }, doc.id), html("span", { class: "count" }, String(doc.shown.length))),
    html("span", { class: "clip count", dir: "auto" }, doc.meta.title ?? doc.text.slice(0, 80)));
  return doc.row;
}

function openDocument(doc, redrawGraph = !pressed("graph-all")) {
  if (doc !== state.doc) {
    Object.assign(state, { doc, pinned: null, pieces: drawText(byId("text"), doc) });
    byId("document-id").textContent = doc.id;
    byId("meta").textContent = Object.entries(doc.meta).map(([key, value]) => `${key}: ${value}`).join("  ·  ");
    const labels = [...new Set(doc.entities.map((entity) => entity.label))].sort();
    setChildren(byId("legend"), labels.map((label) => html("span", { class: "typed", style: hue(label) }, label)));
    byId("reader").scrollTop = 0;
  }
  state.chosen = null;
  setCurrent(byId("documents"), doc.row?.isConnected ? doc.row : null);
  showRelations();
  if (redrawGraph) showGraph();
  else highlight();
}

function applyFilters() {
  state.name = fold(byId("name").value);
  state.score = Number(byId("score").value);
  byId("score-value").textContent = state.score.toFixed(2);
  const filtering = state.name || state.score || state.labels.size || state.verdicts.size;
  for (const doc of documents) doc.shown = doc.relations.filter(passes);
  const listed = documents.filter((doc) => !filtering || doc.shown.length);
  const count = listed.reduce((sum, doc) => sum + doc.shown.length, 0);
  const relations = plural(allRelations.length, "relation");
  byId("summary").textContent = `${filtering ? count.toLocaleString("en") + " of " : ""}${relations} in ${plural(listed.length, "document")}`;
  byId("documents-count").textContent = filtering ? `${listed.length} of ${documents.length}` : documents.length;
  showRows(byId("documents"), listed, documentRow, "No document passes the filters.");
  openDocument(listed.includes(state.doc) ? state.doc : listed[0] ?? state.doc, true);
}

// Controls

function toggles(button, then) {
  button.addEventListener("click", () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", on);
    then(on);
  });
  return button;
}

function showChips(group, values, chosen) {
  setChildren(group, [...tally(values)].map(([value, count]) =>
    toggles(html("button", { type: "button", class: "chip", tabindex: -1, "aria-pressed": false }, value, html("small", {}, count.toLocaleString("en"))), (on) => {
      chosen[on ? "add" : "delete"](value);
      applyFilters();
    })));
  setTabStop(group);
}

function whenSettled(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 120);
  };
}

const main = document.querySelector("main");
main.classList.toggle("single", documents.length === 1);
byId("graph-all").hidden = documents.length === 1;
byId("score-filter").hidden = allRelations.every((relation) => relation.score === null);
showChips(byId("labels"), allRelations.map((relation) => relation.label), state.labels);
showChips(byId("verdicts"), allRelations.flatMap((relation) => relation.verdict ?? []), state.verdicts);
for (const id of ["labels", "verdicts", "text", "graph"]) arrowKeys(byId(id));
for (const id of ["documents", "relations"]) arrowKeys(byId(id), (row) => row.click());
toggles(byId("graph-all"), showGraph);
toggles(byId("graph-large"), (on) => {
  main.classList.toggle("large", on);
  showGraph();
});
byId("unpin").addEventListener("click", () => pin(null));
byId("filters").addEventListener("input", whenSettled(applyFilters));
byId("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("resize", whenSettled(showGraph));
addEventListener("keydown", (event) => {
  if (event.target === byId("name")) return;
  if (event.key === "Escape") pin(null);
  if (event.key === "/") {
    event.preventDefault();
    byId("name").focus();
  }
});
applyFilters();
