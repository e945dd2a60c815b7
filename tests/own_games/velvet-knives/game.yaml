format: 1
title: Velvet Knives
subtitle: Thieves at the opera
design: {size: 6x9, motif: rays, colours: {accent: "#7a1f3d"}}
