// A document's text, cut wherever a mention or a piece of evidence starts or ends, so that
// mentions may nest and overlap. Offsets count code points, which JavaScript's strings do not.

const PIECES_A_BLOCK = 400;

function letters(doc) {
  return (doc.letters ??= Array.from(doc.text));
}

function slice(doc, start, end) {
  return letters(doc).slice(start, end).join("");
}

// Returns the pieces, each with the entities mentioned there, the innermost first.
function drawText(pane, doc) {
  const mentions = doc.entities
    .flatMap((entity) => entity.mentions.map(([start, end, kind]) => ({ start, end, kind, entity })))
    .sort((a, b) => a.start - b.start);
  const breaks = blankLines(doc);
  const edges = [0, letters(doc).length, ...breaks.keys(), ...breaks.values()]
    .concat(mentions.flatMap((mention) => [mention.start, mention.end]))
    .concat(doc.relations.flatMap((relation) => relation.evidence.flat()));
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  let open = [];
  let next = 0;
  const pieces = cuts.slice(0, -1).map((start, index) => {
    const end = cuts[index + 1];
    open = open.filter((mention) => mention.end > start);
    while (mentions[next]?.start === start) open.push(mentions[next++]);
    open.sort((a, b) => a.end - a.start - (b.end - b.start));
    const entities = open.map((mention) => mention.entity);
    const element = html("span", open.length ? mentionAttributes(open, entities) : {}, slice(doc, start, end));
    return { start, end, entities, element };
  });
  setChildren(pane, paragraphs(pieces, breaks));
  pane.classList.toggle("long", pieces.length > 5 * PIECES_A_BLOCK);
  setTabStop(pane);
  return pieces;
}

// Maps the start of each run of blank lines to its end.
function blankLines(doc) {
  const breaks = new Map();
  let position = 0;
  doc.text.split(/(\n\s*\n)/).forEach((part, index) => {
    const end = position + Array.from(part).length;
    if (index % 2) breaks.set(position, end);
    position = end;
  });
  return breaks;
}

// Blocks let the browser lay out only what is in sight, so a huge paragraph is cut up too.
function paragraphs(pieces, breaks) {
  const ends = new Set(breaks.values());
  const blocks = [html("p", {})];
  let size = 0;
  for (const { start, end, entities, element } of pieces) {
    element.hidden = breaks.has(start);
    blocks.at(-1).append(element);
    if (ends.has(end) || (++size > PIECES_A_BLOCK && entities.length === 0)) {
      blocks.push(html("p", {}));
      size = 0;
    }
  }
  return blocks;
}

function mentionAttributes(open, entities) {
  const classes = [open[0].kind, open.length > 1 && "nested", entities[0].unfound && "unfound"];
  const title = entities.map((entity) => `${entity.name} (${entity.label}${entity.unfound ? ", gold only" : ""})`);
  return { ...entityControl(entities, classes.filter(Boolean).join(" ")), title: title.join("\n") };
}

// A passage of evidence, with the mentions of the relation's two entities in bold.
function quote(doc, [start, end], relation) {
  const marks = [...relation.head.mentions, ...relation.tail.mentions]
    .filter(([from, to]) => from >= start && to <= end)
    .sort((a, b) => a[0] - b[0]);
  const parts = [];
  let position = start;
  for (const [from, to] of marks) {
    if (to <= position) continue;
    parts.push(slice(doc, position, from), html("b", {}, slice(doc, Math.max(from, position), to)));
    position = to;
  }
  return html("span", { class: "quote", dir: "auto" }, parts, slice(doc, position, end));
}
