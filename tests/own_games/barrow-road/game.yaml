format: 1
title: Barrow Road
subtitle: Grave goods and long odds
design: {size: a5, motif: contours}
