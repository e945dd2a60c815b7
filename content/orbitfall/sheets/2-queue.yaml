sheets:
  queue:
    title: Queue and fuses
    text: >
      Oldest first. Shorten each fuse that is not fresh when a turn ends, and resolve what has
      burned out when the next begins.
    pages: 1
    type_size: 8.3
    parts:
      - columns:
          - width: 3
            text: "{{ table(severity) }}"
          - width: 2.6
            text: "{{ table(weak_fuse) }}"
          - width: 2.4
            text: "{{ table(miss_fuse) }}"
      - list: queue
        panels: true
        rows: 7
        show:
          theme:
          severity:
          estimate: {of: number}
          fuse:
          fresh:
          origin:
          visibility:
          family: {as: field, width: 1.5}
          detail: {width: 3}
          revealed:
      - text: '{{ table(visibility, title="What you can see coming") }}'
