// Gives each node {width} a centre {x, y}, so that boxes never overlap and edges seldom cross.
// Nodes sit in the slots of a grid, and simulated annealing swaps them. The seed is fixed, so a
// graph always looks the same.

const NODE_HEIGHT = 24;
const MOST_WORK = 3e6;

function layOut(nodes, edges, paneWidth, paneHeight) {
  const slots = makeSlots(nodes, paneWidth, paneHeight);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const seat = (node, slot) => {
    slot.node = node;
    if (node) Object.assign(node, { slot, x: slot.x, y: slot.y });
  };
  const swap = (one, other) => {
    const node = one.node;
    seat(other.node, one);
    seat(node, other);
  };
  const cost = (node) =>
    node ? node.edges.reduce((sum, edge) => sum + edgeCost(edge, nodes, edges), blocking(node, edges)) : 0;

  nodes.forEach((node, index) => {
    node.edges = edges.filter((edge) => edge.head === node || edge.tail === node);
    seat(node, slots[index]);
  });
  const workAStep = edges.length * (1 + edges.length / nodes.length) + nodes.length;
  const steps = Math.min(500 * nodes.length, MOST_WORK / workAStep);
  for (let step = 0; step < steps; step++) {
    const heat = 2.5 * 0.02 ** (step / steps);
    const node = pick(nodes);
    const edge = pick(node.edges);
    const neighbour = edge.head === node ? edge.tail : edge.head;
    const [from, to] = [node.slot, pick(random() < 0.6 ? neighbour.slot.near : slots)];
    if (from === to) continue;
    const other = to.node;
    const before = cost(node) + cost(other);
    swap(from, to);
    if (cost(node) + cost(other) - before > -heat * Math.log(random())) swap(from, to);
  }
  return crop(nodes);
}

// As many slots as fit the pane, and more where that leaves too little room to move.
function makeSlots(nodes, paneWidth, paneHeight) {
  const cellWidth = Math.max(...nodes.map((node) => node.width), 100) + 14;
  const columns = Math.max(2, Math.floor(paneWidth / cellWidth), Math.round(Math.sqrt(nodes.length) * 0.75));
  const rows = Math.max(Math.floor(paneHeight / 40), Math.ceil((nodes.length * (1.4 + nodes.length / 40)) / columns));
  const rowHeight = Math.max(36, paneHeight / rows);
  const columnWidth = Math.max(cellWidth, paneWidth / columns);
  const slots = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      slots.push({ x: column * columnWidth, y: row * rowHeight });
    }
  }
  for (const slot of slots) {
    slot.near = slots.filter((other) =>
      Math.abs(other.x - slot.x) < 1.5 * columnWidth && Math.abs(other.y - slot.y) < 3.5 * rowHeight);
  }
  return slots;
}

// Short is good, as long as the label has room; crossing an edge is bad, and a box is worse.
function edgeCost(edge, nodes, edges) {
  const { head, tail } = edge;
  const [dx, dy] = [Math.abs(head.x - tail.x), Math.abs(head.y - tail.y)];
  const roomy = dy > NODE_HEIGHT + 30 || dx - (head.width + tail.width) / 2 > edge.width + 22;
  let cost = Math.hypot(dx * 0.8, dy) / 110 + (roomy ? 0 : dx && dy ? 1.2 : 5);
  for (const other of edges) if (crosses(edge, other)) cost += 2.5;
  for (const node of nodes) if (runsThrough(edge, node)) cost += 6;
  return cost;
}

const blocking = (node, edges) => edges.reduce((sum, edge) => sum + (runsThrough(edge, node) ? 6 : 0), 0);

const side = ({ head, tail }, point) =>
  (tail.x - head.x) * (point.y - head.y) - (tail.y - head.y) * (point.x - head.x);

const crosses = (one, other) =>
  side(one, other.head) * side(one, other.tail) < -1 && side(other, one.head) * side(other, one.tail) < -1;

function runsThrough(edge, node) {
  const { head, tail } = edge;
  if (node === head || node === tail) return false;
  const [dx, dy] = [Math.abs(head.x - tail.x), Math.abs(head.y - tail.y)];
  const [halfWidth, halfHeight] = [node.width / 2 + 3, NODE_HEIGHT / 2 + 3];
  return (
    Math.abs(node.y - (head.y + tail.y) / 2) < dy / 2 + halfHeight &&
    Math.abs(node.x - (head.x + tail.x) / 2) < dx / 2 + halfWidth &&
    Math.abs(side(edge, node)) < dy * halfWidth + dx * halfHeight
  );
}

function crop(nodes) {
  const MARGIN = 6;
  const left = Math.min(...nodes.map((node) => node.x - node.width / 2)) - MARGIN;
  const top = Math.min(...nodes.map((node) => node.y)) - NODE_HEIGHT / 2 - MARGIN;
  for (const node of nodes) Object.assign(node, { x: node.x - left, y: node.y - top });
  return {
    width: Math.max(...nodes.map((node) => node.x + node.width / 2)) + MARGIN,
    height: Math.max(...nodes.map((node) => node.y)) + NODE_HEIGHT / 2 + MARGIN,
  };
}
