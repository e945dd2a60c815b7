# The option that the example in docs/check.md names.
options:
  gritty: [false, true]
