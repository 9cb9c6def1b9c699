// The graph: one box for each entity, and one line for each related pair.

const MAX_NODES = 50;
const MAX_EDGES = 90;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function shorten(text, length) {
  const letters = [...text];
  return letters.length > length ? letters.slice(0, length - 1).join("").trimEnd() + "…" : text;
}

function buildGraph(relations, keyOf) {
  const nodes = new Map();
  const edges = new Map();
  const nodeOf = (entity) => {
    const key = keyOf(entity);
    if (!nodes.has(key)) nodes.set(key, { key, entity, index: nodes.size, pairs: [], weight: 0 });
    return nodes.get(key);
  };
  for (const relation of relations) {
    if (keyOf(relation.head) === keyOf(relation.tail)) continue;
    const [head, tail] = [nodeOf(relation.head), nodeOf(relation.tail)];
    const pair = [head.index, tail.index].sort().join();
    if (!edges.has(pair)) {
      edges.set(pair, { head, tail, relations: [], arrows: new Set() });
      for (const node of [head, tail]) node.pairs.push(edges.get(pair));
    }
    edges.get(pair).relations.push(relation);
    if (!relation.symmetric) edges.get(pair).arrows.add(tail);
    head.weight++;
    tail.weight++;
  }
  return { total: nodes.size, ...keepBestConnected([...nodes.values()], [...edges.values()]) };
}

// A large graph shows its hubs, spreading from each to its best connected neighbours.
function keepBestConnected(nodes, edges) {
  if (nodes.length <= MAX_NODES && edges.length <= MAX_EDGES) return { nodes, edges, whole: true };
  const bestFirst = (pairs) => pairs.sort((a, b) => b.head.weight + b.tail.weight - a.head.weight - a.tail.weight);
  const shown = new Set();
  const kept = new Set();
  for (const hub of nodes.sort((a, b) => b.weight - a.weight)) {
    if (shown.size > MAX_NODES - 2 || kept.size >= MAX_NODES + 10) break;
    const reached = new Set([hub]);
    for (const node of reached) {
      // A name filter leaves one hub, which then deserves more of the room.
      const spokes = node.pairs.length > edges.length / 2 ? 20 : 6;
      for (const edge of bestFirst(node.pairs).slice(0, spokes)) {
        const added = !shown.has(edge.head) + !shown.has(edge.tail);
        if (shown.size + added > MAX_NODES || kept.size >= MAX_NODES + 10) continue;
        kept.add(edge);
        for (const end of [edge.head, edge.tail]) for (const set of [shown, reached]) set.add(end);
      }
    }
  }
  return { nodes: [...shown], edges: [...kept], whole: false };
}

// Where the line from a node's centre towards another leaves its box.
function border(node, towards, gap) {
  const [dx, dy] = [towards.x - node.x, towards.y - node.y];
  const share = Math.min((node.width / 2 + gap) / Math.abs(dx), (NODE_HEIGHT / 2 + gap) / Math.abs(dy));
  return { x: node.x + dx * share, y: node.y + dy * share };
}

function arrowHead(from, tip) {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return svg("polygon", { points: "0,0 -8,-3.5 -8,3.5", transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` });
}

// `taken` holds the boxes drawn so far. A label with no free place shows only when its edge is lit.
function drawEdge(edge, taken) {
  const [start, end] = [border(edge.head, edge.tail, 1), border(edge.tail, edge.head, 2)];
  const places = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8].map((share) => ({
    x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share, width: edge.width, height: 11,
  }));
  const hidesArrow = Math.hypot(end.x - start.x, end.y - start.y) < 26;
  const free = hidesArrow ? undefined : places.find((place) => taken.every((box) =>
    Math.abs(box.x - place.x) > (box.width + place.width) / 2 ||
    Math.abs(box.y - place.y) > (box.height + place.height) / 2));
  if (free) taken.push(free);
  const { x, y } = free ?? places[0];
  const verdict = ["wrong", "missed", "correct"].find((name) => edge.relations.some((r) => r.verdict === name));
  const inferred = edge.relations.every((relation) => relation.inferred);
  return svg("g", { class: `edge ${verdict ?? ""} ${inferred ? "inferred" : ""}` },
    svg("title", {}, [...new Set(edge.relations.map(describe))].join("\n")),
    svg("path", { d: `M${start.x} ${start.y}L${end.x} ${end.y}` }),
    edge.arrows.has(edge.tail) && arrowHead(start, end),
    edge.arrows.has(edge.head) && arrowHead(end, start),
    svg("text", { x, y, class: free ? "" : "crowded" }, edge.text));
}

function drawNode(node) {
  return svg("g", { ...entityControl([node.entity], "node"), transform: `translate(${node.x} ${node.y})` },
    svg("title", {}, `${node.entity.name} (${node.entity.label})`),
    svg("rect", { x: -node.width / 2, y: -NODE_HEIGHT / 2, width: node.width, height: NODE_HEIGHT, rx: 6 }),
    svg("text", {}, node.text));
}

function drawGraph(pane, relations, keyOf) {
  const graph = buildGraph(relations, keyOf);
  const { nodes, edges } = graph;
  if (edges.length === 0) {
    setChildren(pane, [html("p", { class: "empty" }, "No relations to draw.")]);
    return graph;
  }
  for (const node of nodes) {
    node.text = shorten(node.entity.name, 22);
    node.width = textWidth(node.text, 12.5) + 14;
  }
  for (const edge of edges) {
    edge.text = shorten([...new Set(edge.relations.map((r) => r.subtype ?? r.label))].join(", "), 22);
    edge.width = textWidth(edge.text, 11) + 4;
  }
  const { width, height } = layOut(nodes, edges, pane.offsetWidth - 14, pane.offsetHeight - 8);
  const taken = nodes.map((node) => ({ ...node, height: NODE_HEIGHT }));
  for (const edge of edges) edge.element = drawEdge(edge, taken);
  for (const node of nodes) node.element = drawNode(node);
  const top = Math.max(0, (pane.offsetHeight - height) / 2 - 1);
  const inReadingOrder = [...nodes].sort((a, b) => a.y - b.y || a.x - b.x);
  setChildren(pane, [svg("svg", { width, height, style: `margin-top: ${top}px`, role: "group", "aria-label": "Graph of the entities" },
    edges.map((edge) => edge.element), inReadingOrder.map((node) => node.element))]);
  setTabStop(pane);
  return graph;
}
