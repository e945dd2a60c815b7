// Chapter openers, running heads, the contents and the credits.
#import "theme.typ": *

#let is-right() = calc.odd(here().page())
// A page's background includes its bleed; this is the part that is left after trimming.
#let trimmed(body) = place(
  top + left,
  dx: if is-right() { theme.spine-bleed } else { theme.bleed },
  dy: theme.bleed,
  box(width: theme.width, height: theme.height, body),
)

#let opener-art() = place(top + left, stack(
  image("opener.svg", width: 100%, height: theme.opener + theme.bleed, fit: "cover"),
  rect(width: 100%, height: if theme.profile == "screen" { 3pt } else { 1pt }, fill: colours.glow),
))

#let folio(fill) = display(size: ems(0.95), fill: fill, str(here().page()))
#let running-head(body) = place(
  top + if is-right() { right } else { left },
  dx: if is-right() { -theme.outside } else { theme.outside },
  dy: theme.top - 8.3mm,
  body,
)

// Marks the chapter on the page's edge, lower for each one, so that a thumb can find it.
#let thumb-tab(number, place-in-book) = {
  let side = if is-right() { right } else { left }
  let span = theme.height - theme.top - theme.bottom
  place(top + side, dy: theme.top + span * place-in-book, box(
    width: 6mm,
    height: span / 12,
    outset: if is-right() { (right: theme.bleed) } else { (left: theme.bleed) },
    radius: if is-right() { (left: manner.radius) } else { (right: manner.radius) },
    fill: colours.bar,
    // On paper the number could be trimmed away.
    if theme.profile == "screen" and number.len() <= 2 {
      align(center + horizon, display(size: ems(0.95), fill: colours.bar-glow, number))
    },
  ))
}

// A medallion in the space that a chapter leaves on its last page.
#let tailpiece(anchor) = {
  let end = query(label("rulepress:end:" + anchor)).at(0, default: none)
  if end == none or end.location().page() != here().page() { return }
  let (x, y, ..) = end.location().position()
  let foot = theme.height - theme.bottom
  let size = theme.width * 0.17
  let notes = query(selector(footnote).after(label(anchor)).before(end.location()))
  let noted = notes.any(note => note.location().page() == here().page())
  if not noted and x < theme.width * 0.4 and foot - y > theme.height * 0.36 {
    let rule = line(length: size * 0.8, stroke: 0.6pt + colours.accent)
    let art = box(
      clip: true, radius: 50%, stroke: 1.2pt + colours.glow,
      image("tailpiece.svg", width: size, height: size),
    )
    let row = grid(columns: 3, gutter: 1em, align: horizon, rule, art, rule)
    trimmed(place(top + center, dy: (y + foot - size) / 2, row))
  }
}

#let opener(title, size, kicker, anchor) = place(
  top + left,
  float: true,
  scope: "parent",
  clearance: 2.2em,
  block(width: 74%, height: theme.opener - theme.top, inset: (bottom: 1.6em), align(bottom, {
    set par(justify: false)
    if kicker != none {
      block(below: 1em, display(size: ems(0.95), tracking: 0.08em, fill: colours.glow, upper(kicker)))
    }
    show heading: set text(size: size, fill: colours.on-ground)
    show heading: set par(leading: 0.38em)
    show heading: set block(above: 0pt)
    [#heading(level: 1, title)#label(anchor)]
  })),
)

#let early-break(slack) = if slack == 1 { pagebreak(weak: true) }

#let chapter(
  body, title: [], size: 2.9em, anchor: "", number: "", kicker: none,
  heads: (), place-in-book: none, columns: 1, slack: none,
) = {
  // `slack` keeps the last page from being nearly empty: below 0 is tight, above 0 is the share
  // of each page that is left unused, and 1 only makes the early break.
  // The page's style does not hold the number, so that an early break leaves all lines as they are.
  let fitted = slack != none
  let tight = fitted and slack < 0
  let unused = if tight { -4.2mm } else if slack in (none, 1) { 0mm } else {
    slack * (theme.height - theme.top - theme.bottom)
  }
  set par(leading: 0.64em, spacing: 1.1em) if tight
  // Whatever is measured in ems closes up with the type.
  set text(size: theme.size * 0.97) if tight
  set page(columns: columns, margin: (..margins, bottom: theme.bottom + unused), background: context {
    set par(justify: false)
    if not is-final() { return }
    if here().page() == page-of(anchor) {
      opener-art()
      // The picture takes the right corner, so this number is always on the left.
      let margin = if is-right() { theme.inside } else { theme.outside }
      trimmed(place(top + left, dx: margin, dy: theme.top - 8.3mm, folio(colours.glow)))
    } else {
      let name = display(size: ems(0.82), weight: 500, fill: colours.muted, heads.at(int(is-right())))
      let parts = (name, h(1em), folio(colours.accent))
      trimmed({
        running-head((if is-right() { parts } else { parts.rev() }).join())
        if fitted { tailpiece(anchor) }
        if number != "" and theme.profile != "booklet" { thumb-tab(number, place-in-book) }
      })
    }
  })
  opener(title, size, kicker, anchor)
  body
  if fitted {
    let own = [#metadata(none)#label("rulepress:end:" + anchor)]
    place([#metadata((anchor: anchor, columns: columns))<rulepress:end>#own])
  }
}

#let contents(body, scale: 1) = chapter(
  title: book.words.contents,
  size: theme.size * 2.6 * theme.display-scale,
  anchor: "rulepress:contents",
  heads: (book.words.contents,) * 2,
  {
    set par(justify: false)
    set text(size: scale * 1em, hyphenate: false)
    body
  },
)
#let contents-row(anchor, number, title, leader, page) = link(label(anchor), grid(
  columns: (1.9em, 1fr, 2em),
  align: (left, left, right + bottom),
  number, [#title #box(width: 1fr, leader)], page,
))
#let contents-chapter(anchor, number, title) = block(above: 1.55em, below: 0.75em, contents-row(
  anchor,
  display(size: ems(1.1), fill: colours.accent, number),
  display(size: ems(1.1), title),
  line(length: 100%, stroke: hairline),
  display(size: ems(1.1), context str(page-of(anchor))),
))
#let contents-section(anchor, title) = block(spacing: 0.7em, contents-row(
  anchor,
  none,
  title,
  line(length: 100%, stroke: (paint: colours.rule, thickness: 0.8pt, dash: (0pt, 3pt), cap: "round")),
  context str(page-of(anchor)),
))

#let credits-page(title, blurb, credits) = page({
  set par(justify: false)
  set text(hyphenate: false)
  v(1fr)
  block(below: 1.1em, display(size: ems(2.2), title))
  if book.subtitle != "" { par(text(size: 1.1em, emph(book.subtitle))) }
  block(spacing: 1.7em, rect(width: 3.5em, height: 2pt, fill: colours.accent))
  if book.authors != () { par(display(size: ems(1.05), book.authors.join(", "))) }
  if book.edition != "" { par(text(fill: colours.muted, book.edition)) }
  if blurb != none { block(above: 2.4em, blurb) }
  v(2fr)
  if credits != none {
    set text(size: 0.88em)
    block(
      width: 100%, sticky: true, above: 2em, stroke: (bottom: hairline), inset: (bottom: 0.6em),
      display(size: ems(1.1), fill: colours.accent, book.words.credits),
    )
    credits
  }
})
