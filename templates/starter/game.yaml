# The cover and the look of your book. A line that starts with # is a comment.
format: 1
title: Starter
subtitle: A small game of dark places
# authors: [Your name]
blurb: >
  One lamp, a little oil and a long way down. Bring back what you can carry,
  and turn round before the light does.

design:
  size: a5          # or letter, a4, 6x9, 5.5x8.5
  motif: contours   # or orbits, grid, circuit, rays
  colours: {accent: "#b3541e", dark: "#1d2b33"}
  fonts: {text: Spectral, display: Alegreya Sans}
