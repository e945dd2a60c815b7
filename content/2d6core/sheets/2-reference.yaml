sheets:
  reference:
    title: Rules Reference
    pages: 2
    brief: true
    type_size: 10
    parts:
      - columns:
          - |
            {{ move(resolve) }}

            {{ table(bands) }}

            {{ procedure(recursive_roll) }}

            {{ procedure(air_gap) }}

            {{ move(fill_the_cache) }}
          - |
            {{ table(layers) }}

            {{ table(contexts) }}

            {{ move(entropy_test) }}

      - new_page: true
        columns:
          - |
            {{ move(exchange) }}

            {{ move(escape) }}

            {{ procedure(lose_coherence) }}

            {{ procedure(bend) }}

            {{ moves(git) }}
          - |
            {{ table(devices, columns=[device, slot, effect]) }}

            One device in each slot per exchange, and at most {{ signed(device_cap) }} in all.

            {{ move(short_rest) }}

            {{ move(long_rest) }}
