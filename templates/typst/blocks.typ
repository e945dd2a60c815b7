// Everything inside a chapter. `keep` is "whole", "try" or "flow"; `mark` is an anchor or none.
#import "theme.typ": *

// Running text

#let breakable(pieces) = text(hyphenate: false, pieces.join(h(0pt)))
#let see(target, body) = link(target, text(fill: colours.accent, body))
#let with-page(anchor, body) = [#body (#book.words.page~#page-number(anchor))]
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
#let in-line(body) = box(height: 0.68em, inset: (y: -0.25em), body)
#let die(path, alt) = in-line(image(path, alt: alt, height: 1.18em, width: 1.18em))
#let icon(path, alt) = in-line(image(path, alt: alt, height: 1.18em))
#let tick-box(filled) = box(
  width: 0.74em,
  height: 0.68em,
  outset: (bottom: 0.06em),
  radius: manner.radius / 3,
  stroke: 0.6pt + colours.ink,
  fill: if filled { colours.accent } else { colours.paper },
)
#let boxes(count, filled) = range(count).map(at => tick-box(at < filled)).join(h(0.24em))

// Simple blocks

#let kept(keep, ..frame, body) = {
  if keep == "try" {
    // A sticky block that breaks moves on to the next page first, unless it starts a page.
    block(width: 100%, ..frame, sticky: true, below: 0pt, body)
    block(above: 0pt, below: frame.at("below", default: 1.4em))
  } else {
    block(width: 100%, ..frame, breakable: keep == "flow", body)
  }
}
#let lead-in(body) = block(sticky: true, width: 100%, body)
#let ending(body, framed: false, joins: false) = block(
  width: 100%,
  breakable: false,
  above: if joins { 0pt } else if framed { 1.5em } else { auto },
  body,
)
#let across(body) = place(auto, float: true, scope: "parent", clearance: 1.8em, block(width: 100%, align(left, body)))
#let full-pages(body) = {
  set page(columns: 1)
  body
}
#let side-by-side(..parts) = grid(
  columns: (1fr,) * parts.pos().len(),
  column-gutter: theme.gutter,
  ..parts,
)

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
#let definition(term, first, rest) = block(spacing: 1.15em, {
  set par(justify: false)
  par(hanging-indent: 1.2em, [#display(size: ems(1), fill: colours.accent, term)#h(0.6em)#first])
  if rest != none { pad(left: 1.2em, rest) }
})

// Figures and tables

#let picture(path, alt, room) = context {
  let natural = measure(image(path))
  let tallest = (theme.height - theme.top - theme.bottom) * 0.55
  let width = calc.min(room, natural.width * calc.min(1, tallest / natural.height))
  image(path, alt: alt, width: width)
}
#let illustration(body, caption, mark: none) = block(width: 100%, spacing: 1.6em, {
  set par(justify: false)
  block(width: 100%, breakable: false, sticky: caption != none, below: 0.9em, {
    mark
    align(center, body)
  })
  if caption != none { align(center, par(text(size: 0.88em, fill: colours.muted, emph(caption)))) }
})

#let data-table(
  cells, widths: (), aligns: (), header: none, caption: none,
  size: 1em, padding: 0pt, folds: 1, whole: false, tall-rows: false,
) = block(width: 100%, spacing: 1.5em, breakable: not whole, {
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
  table(
    columns: widths * folds,
    align: aligns * folds,
    column-gutter: if folds > 1 { ((0pt,) * (widths.len() - 1) + (7pt,)) * folds } else { () },
    inset: (x: padding, y: 0.52em),
    stroke: none,
    fill: (_, y) => if calc.even(y) { colours.tint },
    ..if header != none { (table.header(repeat: not whole, ..header.map(title) * folds),) },
    ..cells,
    table.hline(stroke: 0.6pt + colours.ink),
  )
})

// Boxes

#let title-bar(title, subtitle, stacked, mark, fill: colours.bar) = block(
  width: 100%,
  sticky: true,
  breakable: false,
  spacing: 0pt,
  fill: fill,
  radius: (top: manner.radius),
  inset: (x: 0.85em, y: if title == none and subtitle == none { 0.12em } else { 0.68em }),
  {
    set par(leading: 0.5em)
    mark
    if title != none { display(size: ems(1.2), fill: colours.on-bar, title) }
    if subtitle != none {
      if stacked and title != none { linebreak() } else { h(1fr) }
      display(size: ems(0.82), weight: 500, fill: colours.bar-glow, subtitle)
    }
  },
)

#let card(body, title: none, subtitle: none, stacked: false, mark: none, keep: "whole") = kept(
  keep,
  above: 1.5em,
  ..if keep != "try" { (below: 1.5em) },
  radius: manner.radius,
  stroke: 0.6pt + if theme.profile == "screen" { colours.bar } else { colours.ink },
  {
    set par(justify: false, spacing: 1.05em)
    title-bar(title, subtitle, stacked, mark)
    set text(size: 0.96em)
    block(width: 100%, above: 0pt, inset: (x: 0.88em, top: 1em, bottom: 0.9em), body)
  },
)

// Shapes tell the tones apart where there is no colour.
#let tone-marks = (
  good: polygon(fill: colours.good, (0.32em, 0.04em), (0.64em, 0.64em), (0em, 0.64em)),
  mixed: lozenge(0.66em, colours.mixed),
  bad: polygon(fill: colours.bad, (0em, 0.04em), (0.64em, 0.04em), (0.32em, 0.64em)),
  neutral: circle(radius: 0.28em, stroke: 0.9pt + colours.neutral),
)
#let bands(body) = block(width: 100%, spacing: 1em, body)
#let band(tone, name, body, label-width: none, keep: "whole") = kept(
  keep,
  spacing: 2pt,
  fill: colours.at(tone + "-tint"),
  stroke: (left: 2.2pt + colours.at(tone)),
  outset: (left: -1.1pt),
  radius: (right: manner.radius / 2),
  inset: (left: 0.8em, right: 0.6em, y: 0.62em),
  {
    set par(justify: false, leading: 0.64em)
    let name = display(size: ems(0.92), top-edge: 0.74em / theme.display-scale, fill: colours.at(tone), name)
    let mark = place(tone-marks.at(tone))
    if label-width == none {
      block(sticky: true, below: 0.66em, { mark; pad(left: 1.05em, name) })
      body
    } else {
      mark
      grid(columns: (1.05em, label-width, 0.9em, 1fr), [], name, [], body)
    }
  },
)

#let callout(role, body, title: none, subtitle: none, mark: none, keep: "whole") = {
  let tone = (note: "accent", tip: "good", warning: "bad").at(role)
  let colour = colours.at(tone)
  let sign = circle(radius: 0.62em, fill: colour, inset: 0pt, align(center + horizon, text(
    font: "Barlow", weight: 700, size: 0.92em, fill: colours.paper,
    (note: "i", tip: "+", warning: "!").at(role),
  )))
  kept(
    keep,
    spacing: 1.5em,
    fill: colours.at(tone + "-tint"),
    radius: manner.radius,
    stroke: if manner.radius < 2pt { (top: 0.8pt + colour) },
    inset: (left: 2.4em, right: 0.7em, y: 0.95em),
    {
      set par(justify: false, spacing: 1.05em)
      set text(size: 0.96em)
      block(sticky: true, below: if title == none and subtitle == none { 0pt } else { 0.8em }, {
        mark
        place(dx: -1.85em, dy: -0.28em, pdf.artifact(sign))
        if title != none { display(size: ems(1.05), fill: colour, title) }
        if subtitle != none [ #text(fill: colours.muted, emph(subtitle))]
      })
      body
    },
  )
}

#let example(body, title: none, subtitle: none, stacked: false, mark: none, keep: "flow") = kept(
  keep,
  spacing: 1.5em,
  {
    set par(justify: false, spacing: 1.05em)
    title-bar(title, subtitle, stacked, mark)
    set text(size: 0.96em)
    block(
      width: 100%,
      above: 0pt,
      stroke: (left: 1.6pt + colours.accent, bottom: hairline),
      outset: (left: -0.8pt),
      inset: (left: 1.6pt),
      body,
    )
  },
)
#let narration(body) = block(width: 100%, spacing: 0pt, inset: (x: 0.85em, y: 0.95em), body)
#let beside(title, panel, story, panel-width: none, keep: "whole") = kept(keep, spacing: 0pt, {
  set par(justify: false)
  if title != none {
    block(
      width: 100%, sticky: true, spacing: 0pt, inset: (x: 0.85em, y: 0.55em),
      fill: colours.accent-tint, stroke: (top: hairline),
      display(size: ems(0.95), fill: colours.accent, title),
    )
  }
  let facts = { set text(size: 0.9em, hyphenate: false); set par(spacing: 0.95em); panel }
  if panel-width == none {
    if panel != none {
      block(width: 100%, spacing: 0pt, fill: colours.tint, inset: (x: 0.85em, y: 0.8em), facts)
    }
    if story != none { narration(story) }
  } else {
    block(spacing: 0pt, stroke: if title == none { (top: hairline) }, grid(
      columns: (panel-width, 1fr),
      fill: (colours.tint, none),
      inset: ((left: 0.85em, right: 0.6em, y: 0.9em), (left: 1em, right: 0.2em, y: 0.9em)),
      facts,
      story,
    ))
  }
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
