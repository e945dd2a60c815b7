// Text, lists, figures, tables and the index.
// `keep` is "whole", "try" or "flow"; `mark` is an anchor or none.
#import "theme.typ": *

// Running text

#let breakable(pieces) = text(hyphenate: false, pieces.join(h(0.001pt)))
#let see(target, body) = link(target, text(fill: colours.accent, body))
#let with-page(anchor, body, guess: 88) = {
  [#body #text(..theme.text, weight: 400)[(#book.words.page~#page-number(anchor, guess))]]
}
#let mono = text.with(font: ("DejaVu Sans Mono",) + theme.text.font, hyphenate: false, ligatures: false)
#let code(body) = mono(size: 0.84em, body)
#let badge(body) = box(
  fill: colours.accent-tint,
  stroke: 0.4pt + colours.accent,
  radius: 1pt + manner.radius / 2,
  inset: (x: 0.3em),
  outset: (y: 0.2em),
  display(size: ems(0.76), fill: colours.accent, body),
)
#let in-line(body) = box(height: 0.68em, inset: (x: 0.05em, y: -0.31em), body)
#let die(path, alt) = in-line(image(path, alt: alt, height: 1.3em, width: 1.3em))
#let large-die(path, alt) = box(
  baseline: 0.58em, inset: (x: 0.02em), image(path, alt: alt, height: 1.85em, width: 1.85em),
)
#let icon(path, alt) = in-line(image(path, alt: alt, height: 1.3em))
#let tick-box(filled) = box(
  width: 0.74em,
  height: 0.68em,
  outset: (bottom: 0.06em),
  radius: manner.radius / 3,
  stroke: 0.6pt + colours.ink,
  fill: if filled { colours.accent } else { colours.paper },
)
#let boxes(count, filled) = {
  let groups = range(count).map(at => tick-box(at < filled)).chunks(if count <= 6 { 6 } else { 5 })
  groups
    .map(group => box(inset: (x: 0.1em), group.join(h(0.24em))))
    .join(h(if count < 10 { 0.04em } else { 0.3em }))
}

// Simple blocks

#let kept(keep, ..frame, body) = {
  // In a short second column, Typst would cut a block that may not break to the column's height.
  if keep == "try" or (keep == "whole" and theme.columns == 2) {
    // A sticky block that breaks moves on to the next page first, unless it starts a page.
    block(width: 100%, ..frame, sticky: true, below: 0pt, body)
    // It sticks to this speck, which must be drawn to count.
    let speck = rect(width: 0.01pt, height: 0pt, fill: colours.paper)
    block(above: 0pt, below: frame.at("spacing", default: 0pt), speck)
  } else {
    block(width: 100%, ..frame, breakable: keep == "flow", body)
  }
}
#let lead-in(body) = block(sticky: true, width: 100%, body)
#let flowing(count, body) = {
  // Start on the next page if little is left of this one.
  block(height: 12em, breakable: false, sticky: true, above: 1.5em, below: 0pt)
  v(-12em)
  block(above: 0pt, below: 1.5em, columns(count, body))
}
#let side-by-side(..parts) = kept("try", spacing: 1.5em, grid(
  columns: (1fr,) * parts.pos().len(),
  column-gutter: theme.gutter,
  ..parts,
))

#let lozenge(size, fill) = polygon(
  fill: fill,
  (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2),
)
#let bullet = box(height: 0.68em, align(horizon, move(dy: 0.08em, {
  if theme.motif == "rays" { circle(radius: 0.17em, fill: colours.accent) }
  else if theme.motif in ("grid", "circuit") { square(size: 0.3em, fill: colours.accent) }
  else { lozenge(0.42em, colours.accent) }
})))
#let bullet-list = list.with(marker: (bullet, text(fill: colours.accent)[–]))
#let check-list = list.with(marker: tick-box(false))
#let number-list = enum.with(numbering: n => display(fill: colours.accent)[#n.])

#let quotation(body) = block(
  inset: (left: 1.2em, right: 1.2em, y: 0.3em),
  stroke: (left: 1.2pt + colours.accent),
  spacing: 1.5em,
  { set par(justify: false); emph(body) },
)
#let code-block(lines) = block(width: 100%, fill: colours.tint, radius: manner.radius, inset: 1em, {
  set par(justify: false)
  par(mono(size: 0.8em, lines.join(linebreak())))
})
#let ornament = block(width: 100%, spacing: 1.7em, sticky: true, align(center, stack(
  dir: ltr,
  spacing: 0.7em,
  ..(colours.rule, colours.accent, colours.rule).map(fill => lozenge(0.5em, fill)),
)))
#let definition(term, first, rest, whole: false) = block(breakable: not (whole and theme.columns == 1), spacing: if rest == none { 1.15em } else { 1.6em }, {
  set par(justify: false, spacing: 1em)
  let term = display(size: ems(1), fill: colours.accent, term)
  if rest == none {
    par(hanging-indent: 1.2em, [#term#h(0.6em)#first])
  } else {
    block(sticky: true, below: 0.8em, term)
    pad(left: 1.2em, { if first != [] { par(first) }; rest })
  }
})

// Figures and tables

#let picture(path, alt, room) = context {
  let natural = measure(image(path))
  let tallest = (theme.height - theme.top - theme.bottom) * 0.55
  let width = calc.min(room, natural.width * calc.min(1, tallest / natural.height))
  image(path, alt: alt, width: width, height: natural.height * (width / natural.width))
}
#let illustration(body, caption, mark: none) = block(width: 100%, spacing: 1.6em, {
  set par(justify: false)
  block(width: 100%, sticky: caption != none, below: 0.9em, align(center, {
    if mark != none { block(sticky: true, spacing: 0pt, mark) }
    body
  }))
  if caption != none { align(center, par(text(size: 0.88em, fill: colours.muted, emph(caption)))) }
})

#let data-table(
  cells, widths: (), aligns: (), header: none, caption: none,
  size: 1em, padding: 0pt, folds: 1, keep: "flow", tall-rows: false,
) = kept(keep, spacing: 1.5em, {
  set par(justify: false, leading: 0.6em)
  if caption != none {
    block(sticky: true, below: 0.65em, display(size: ems(1), fill: colours.accent, caption))
  }
  set text(size: size, hyphenate: false)
  set table.cell(breakable: tall-rows)
  let title(body) = table.cell(
    fill: colours.bar,
    display(size: ems(0.94), fill: colours.on-bar, body),
  )
  // A footer does not break, so the last row is never alone on a page.
  let across = widths.len() * folds
  let last = if keep != "whole" and not tall-rows and cells.len() > 3 * across { 2 * across } else { 0 }
  table(
    columns: widths * folds,
    align: aligns * folds,
    column-gutter: if folds > 1 { ((0pt,) * (widths.len() - 1) + (7pt,)) * folds } else { () },
    inset: (x: padding, y: 0.52em),
    stroke: none,
    fill: (_, y) => if calc.even(y) { colours.tint },
    ..if header != none { (table.header(repeat: keep != "whole", ..header.map(title) * folds),) },
    ..cells.slice(0, cells.len() - last),
    ..if last > 0 { (table.footer(repeat: false, ..cells.slice(-last)),) },
    table.hline(stroke: 0.6pt + colours.ink),
  )
})

// The index

#let index(body) = {
  set text(size: 0.92em, hyphenate: false)
  set par(justify: false, spacing: 0.7em)
  body
}
#let index-letter(letter) = block(
  width: 100%, sticky: true, above: 1.5em, below: 0.7em,
  stroke: (bottom: hairline), inset: (bottom: 0.35em),
  display(size: ems(1.2), fill: colours.accent, letter),
)
#let index-entry(term, anchors, depth: 0, leads: false) = block(
  sticky: leads,
  inset: (left: depth * 1em),
  par(hanging-indent: 1.6em, {
    term
    if anchors != () {
      h(0.5em)
      context anchors
        .map(anchor => (page-of(anchor), anchor))
        .dedup(key: found => found.first())
        .sorted(key: found => found.first())
        .map(((number, anchor)) => see(label(anchor), str(number)))
        .join(", ")
    }
  }),
)
