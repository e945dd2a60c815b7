// The front and back covers, and the one sheet that wraps a printed book.
#import "theme.typ": *

#let unit = theme.width / 100
#let full(art) = pdf.artifact(image(art, width: 100%, height: 100%, fit: "cover"))

// Darkens the head and foot of an author's own picture, so that the words stand out.
#let veil = {
  let stops = ((8, 0), (22, 20), (100, 48), (100, 76), (15, 94), (10, 100)).map(((clear, at)) => {
    "<stop offset='" + str(at) + "%' stop-color='" + colours.ground.to-hex()
    "' stop-opacity='" + str(1 - clear / 100) + "'/>"
  })
  let svg = {
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>"
    "<linearGradient id='v' x2='0' y2='1'>" + stops.join() + "</linearGradient>"
    "<rect width='10' height='10' fill='url(#v)'/></svg>"
  }
  pdf.artifact(image(bytes(svg), width: 100%, height: 100%, fit: "stretch"))
}

#let front-art(art, own) = {
  place(full(art))
  if own { place(veil) }
}

#let panel(body) = block(width: theme.width, height: theme.height, {
  set text(fill: colours.on-ground, hyphenate: false)
  set par(justify: false)
  body
})

#let front-words(title: [], size: 1em, subtitle: [], subtitle-size: 1em, wrapped: false, ..rest) = panel({
  let side = if manner.centred { center } else { left }
  place(top + center, dy: theme.height * 0.1, block(width: 80%, align(side, {
    block(below: 2.6 * unit + 0.2 * size, par(leading: 0.34 * size, display(size: size, title)))
    block(below: 4.2 * unit, rect(width: 13 * unit, height: 0.7 * unit, fill: colours.glow))
    par(leading: 0.6 * subtitle-size, text(size: subtitle-size, emph(subtitle)))
  })))
  if book.authors != () or book.edition != "" {
    set par(spacing: 1.8 * unit)
    let foot = block.with(
      width: 100%,
      fill: colours.ground,
      stroke: (top: 0.2 * unit + colours.glow),
      inset: (x: 10 * unit, top: 4 * unit, bottom: calc.max(theme.bleed * 4.3, 6 * unit)),
      outset: (left: if wrapped { 0pt } else { theme.bleed }, rest: theme.bleed + 1pt, top: 0pt),
    )
    place(bottom + left, foot(align(side, {
      if book.authors != () { par(display(size: 2.9 * unit * theme.display-scale, book.authors.join(", "))) }
      if book.edition != "" {
        par(display(size: 2.2 * unit * theme.display-scale, weight: 500, fill: colours.glow, book.edition))
      }
    })))
  }
})

#let back-words(title: [], title-size: 1em, blurb: [], size: 1em, ..rest) = panel(
  place(top + center, dy: theme.height * 0.13, block(width: 72%, align(left, {
    block(below: 4 * unit, par(leading: 0.4 * title-size, display(size: title-size, title)))
    block(below: 5 * unit, rect(width: 9 * unit, height: 0.5 * unit, fill: colours.glow))
    set text(size: size)
    blurb
  }))),
)

#let front-cover(..front) = page(
  margin: 0pt,
  background: box(width: 100%, height: 100%, align(top + left, front-art(front.at("art"), front.at("own")))),
  front-words(..front),
)

#let back-cover(..back) = page(margin: 0pt, background: full(back.at("art")), back-words(..back))

#let wraparound(spine, lettering, front, back) = {
  let leaf(side, body) = place(top + side, box(width: theme.width + theme.bleed, height: 100%, body))
  page(
    width: 2 * theme.width + spine,
    margin: 0pt,
    bleed: theme.bleed,
    fill: colours.ground,
    background: {
      leaf(left, full(back.art))
      leaf(right, align(top + left, front-art(front.art, front.own)))
    },
    {
      place(top + right, front-words(..front, wrapped: true))
      place(top + left, back-words(..back))
      // A thin spine shifts too much in binding to carry words.
      if spine >= 6.35mm {
        place(center + horizon, rotate(90deg, reflow: true, display(
          size: lettering, fill: colours.on-ground, book.title,
        )))
      }
    },
  )
}
