# yaml-language-server: $schema=../experiment.schema.json
description: Which rules make the race fair for four players?
game: mud
rules:
  players: 4

# For `sim tune`.
vary:
  headStart: 0..3
  target: 80..120:10
  escapeSum: 8..11

target:
  # No seat's share is more than a point above another's.
  seatEdge: ..1%

budget: 2e7
seed: 42
