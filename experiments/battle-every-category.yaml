# yaml-language-server: $schema=../experiment.schema.json
description: What is the smallest change under which optimal play uses every category, in a game of four to six rounds?
game: battle

# For `sim tune`, which solves each of these 24 rule sets. That takes a couple of minutes.
vary:
  startLife: 1..3
  lifeGain: 2..3
  attackDamage: 3..4
  bigDamage: 4..5

target:
  # Even the least used category gets half a die on average.
  leastUse: 0.5..
  length: 4..6
