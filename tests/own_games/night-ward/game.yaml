format: 1
title: Night Ward
subtitle: One nurse, forty beds, until dawn
design: {size: a5, motif: contours, colours: {accent: "#1f7a78"}}
