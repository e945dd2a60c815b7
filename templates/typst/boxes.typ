// Cards, outcome bands, callouts and examples of play.
#import "theme.typ": *
#import "blocks.typ": kept, lozenge

#let title-bar(title, subtitle, stacked, mark, fill: colours.bar) = block(
  width: 100%,
  sticky: true,
  breakable: false,
  spacing: 0pt,
  fill: fill,
  radius: (top: manner.radius),
  inset: (x: 0.85em, y: if title == none and subtitle == none { 0.12em } else { 0.68em }),
  {
    set par(leading: 0.6em)
    mark
    if title != none { display(size: ems(1.2), fill: colours.on-bar, title) }
    if subtitle != none {
      if stacked and title != none { linebreak() } else { h(1fr) }
      let fill = if stacked { colours.on-bar } else { colours.bar-glow }
      display(size: ems(0.82), weight: 500, fill: fill, subtitle)
    }
  },
)

#let card(body, title: none, subtitle: none, stacked: false, mark: none, keep: "whole") = kept(
  keep,
  spacing: 1.5em,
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

// Outcomes by themselves, as an example announces them.
#let verdicts(..outcomes) = block(spacing: 0.75em, par(leading: 0.35em, {
  let chip((tone, name)) = box(
    inset: (x: 0.55em, y: 0.5em), radius: manner.radius / 2,
    fill: colours.at(tone + "-tint"), stroke: 0.6pt + colours.at(tone),
    {
      place(tone-marks.at(tone))
      pad(left: 1.05em, display(size: ems(1), fill: colours.at(tone), name))
    },
  )
  outcomes.pos().map(chip).join([ ])
}))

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
#let narration(body, leads: false) = block(
  width: 100%, spacing: 0pt, inset: (x: 0.85em, y: 0.95em), sticky: leads, breakable: not leads,
  stroke: if not leads { (top: hairline) }, body,
)
#let leading-turn(body) = block(width: 100%, spacing: 0pt, sticky: true, body)
#let beside(title, panel, story, panel-width: none, keep: "whole") = kept(keep, spacing: 0pt, {
  set par(justify: false)
  if title != none {
    block(
      width: 100%, sticky: true, spacing: 0pt, inset: (x: 0.85em, y: 0.55em),
      fill: colours.accent-tint, stroke: (top: hairline),
      display(size: ems(0.95), fill: colours.accent, title),
    )
  }
  let facts = { set text(size: 0.92em, hyphenate: false); set par(spacing: 0.6em, leading: 0.55em); panel }
  if panel-width == none {
    if panel != none {
      block(width: 100%, spacing: 0pt, fill: colours.tint, inset: (x: 0.85em, y: 0.8em), facts)
    }
    if story != none { narration(story) }
  } else {
    block(spacing: 0pt, stroke: if title == none { (top: hairline) }, grid(
      columns: (panel-width, 1fr),
      fill: (colours.tint, none),
      inset: ((left: 0.85em, right: 0.7em, y: 0.85em), (left: 1em, right: 0.2em, y: 0.85em)),
      facts,
      story,
    ))
  }
})
