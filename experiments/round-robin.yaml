# yaml-language-server: $schema=../experiment.schema.json
description: Does any Dice Battle strategy beat all the others?
game: battle

strategies:
  - defensive
  - aggressive
  - balanced
  - blitz
  - turtle
  # A mix draws one of its allocations anew each round.
  - name: turtle or blitz
    mix: { 0/7/0/0: 60%, 4/0/0/3: 40% }

# Every pair meets, and changes seats after each game.
roundRobin: true

n: 500k
seed: 42
