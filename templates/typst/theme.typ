// The book's measurements, type and colours, and the styles of ordinary text.
#let theme = << theme >>
#let book = << book >>
#let colours = theme.colours

// Each motif brings its own manner of corners and headings.
#let manner = (
  orbits: (radius: 0pt, weight: 700, centred: false),
  grid: (radius: 0pt, weight: 600, centred: false),
  circuit: (radius: 0pt, weight: 700, centred: false),
  rays: (radius: 4pt, weight: 800, centred: true),
  contours: (radius: 1pt, weight: 600, centred: true),
).at(theme.motif)

#let display = text.with(..theme.display, weight: manner.weight, hyphenate: false, style: "normal")
// A size for the display face, relative to the text around it.
#let ems(scale) = scale * theme.display-scale * 1em
#let margins = (inside: theme.inside, outside: theme.outside, top: theme.top, bottom: theme.bottom)
#let hairline = 0.4pt + colours.rule

#let section-rule = (
  orbits: (stroke: (bottom: 0.7pt + colours.accent), inset: (bottom: 0.36em)),
  grid: (stroke: (top: 1.6pt + colours.ink), inset: (top: 0.42em)),
  circuit: (stroke: (left: 4pt + colours.accent), inset: (left: 0.6em, y: 0.12em), outset: (left: -2pt)),
  rays: (:),
  contours: (stroke: (bottom: hairline), inset: (bottom: 0.4em)),
).at(theme.motif)

// False in drafts, and in the first pass of the final layout.
#let is-final() = query(<rulepress:final>) != ()

#let styled(body) = {
  set document(title: book.title, author: book.authors, date: none)
  set page(
    width: theme.width,
    height: theme.height,
    binding: left,
    margin: margins,
    bleed: (inside: theme.spine-bleed, outside: theme.bleed, y: theme.bleed),
    fill: if theme.profile == "screen" { colours.paper },
  )
  set columns(gutter: theme.gutter)
  set text(
    ..theme.text,
    size: theme.size,
    fill: colours.ink,
    lang: theme.language,
    region: theme.region,
    number-type: "lining",
    top-edge: 0.68em,
    hyphenate: if theme.justify { auto } else { true },
    costs: (hyphenation: 300%),
    overhang: false,
  )
  set par(leading: 0.7em, spacing: 1.25em, justify: theme.justify)
  set list(indent: 0.2em, body-indent: 0.65em, spacing: 0.9em)
  set enum(indent: 0em, body-indent: 0.6em, spacing: 0.9em)
  set footnote.entry(
    separator: line(length: 25%, stroke: hairline),
    indent: 0pt,
    clearance: 1.4em,
    gap: 0.7em,
  )
  show footnote.entry: set text(size: theme.size * 0.85)
  show footnote.entry: set par(justify: false)
  show footnote.entry: entry => {
    show super: mark => mark + h(0.2em)
    entry
  }
  // Typst would leave a link's words out until it has seen the target, and so misjudge the pages.
  show link: it => if is-final() { it } else { it.body }

  show heading: set text(..theme.display, weight: manner.weight, hyphenate: false)
  show heading: set text(size: theme.size * theme.display-scale)
  show heading: set par(justify: false, leading: 0.48em)
  show heading: set block(above: 1.7em, below: 0.85em)
  show heading.where(level: 2): set text(
    size: theme.size * theme.display-scale * 1.55,
    fill: if theme.motif in ("rays", "contours") { colours.accent } else { colours.ink },
  )
  show heading.where(level: 2): set block(width: 100%, above: 1.55em, below: 0.72em, ..section-rule)
  show heading.where(level: 3): set text(
    size: theme.size * theme.display-scale * 1.2,
    fill: if theme.motif in ("rays", "contours") { colours.ink } else { colours.accent },
  )
  body
}

// Until the layout is final, a guess stands in.
#let page-of(anchor, guess: 88) = if is-final() { locate(label(anchor)).page() } else { guess }

#let page-number(anchor, guess) = {
  let number = context str(page-of(anchor, guess: guess))
  if theme.steady { box(width: 2.2em, align(center, number)) } else { number }
}
