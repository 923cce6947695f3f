# yaml-language-server: $schema=../experiment.schema.json
description: Is Goal Number a better bet than casino craps?
game: goal

# Craps is a published check: the player wins 244/495 of games, or 49.29%.
variants:
  goal number: {}
  craps: { preset: craps }

n: 5e6
seed: 42
