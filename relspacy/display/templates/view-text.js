// A document's text, cut wherever a mention or a piece of evidence starts or ends, so that
// mentions may nest and overlap. Offsets count code points, which JavaScript's strings do not.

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
  const edges = [0, letters(doc).length]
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
    const element = html("span", open.length ? mentionAttributes(open, entities) : {}, paragraphs(slice(doc, start, end)));
    return { start, end, entities, element };
  });
  setChildren(pane, pieces.map((piece) => piece.element));
  setTabStop(pane);
  return pieces;
}

// A blank line is drawn as a small gap, which keeps more of the text in sight.
function paragraphs(text) {
  return text.split(/(\n\s*\n)/).map((part, index) => (index % 2 ? html("span", { class: "gap" }, part) : part));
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
