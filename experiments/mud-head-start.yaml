# yaml-language-server: $schema=../experiment.schema.json
description: Seat 1 rolls first. Which head start for seat 2 makes the race fair?
game: mud

sweep:
  headStart: 0..5

# Each cell plays until its win rate is known this well.
precision: 0.1%
seed: 42
