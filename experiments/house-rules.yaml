# yaml-language-server: $schema=../experiment.schema.json
description: How much does each house rule of Dice Battle matter to a defensive player?
game: battle
strategies: defensive
opponents: random

# Each variant takes the other reading of one rule, and is compared with the first.
variants:
  default: {}
  first to two: { preset: short }
  out at zero: { knockout: zero }
  speed by successes: { speedBy: successes }
  ties strike together: { speedTie: simultaneous }
  ties go to seat 1: { speedTie: first-seat }
  penalty on success: { penaltyWhen: success }

n: 1e6
seed: 42
