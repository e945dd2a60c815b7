sheets:
  reference:
    title: Rules Reference
    pages: 2
    brief: true
    parts:
      - columns:
          - |
            {{ move(resolve) }}

            {{ table(bands) }}

            {{ procedure(recursive_roll) }}

            {{ procedure(air_gap) }}
          - |
            {{ table(layers) }}

            {{ table(contexts) }}

            {{ move(entropy_test) }}

            {{ move(fill_the_cache) }}
      - new_page: true
        columns:
          - |
            {{ move(exchange) }}

            {{ move(escape) }}

            {{ procedure(bend) }}

            {{ moves(git) }}
          - |
            {{ table(devices, columns=[slot, effect]) }}

            One device in each slot per exchange, and at most {{ signed(device_cap) }} in all.

            {{ move(short_rest) }}

            {{ move(long_rest) }}
