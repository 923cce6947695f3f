# yaml-language-server: $schema=../experiment.schema.json
description: Which named strategy does best against the random AI?
game: battle

# Each is compared with the first, and the leader with every rival.
strategies: [defensive, aggressive, balanced, blitz, turtle, comeback, uniform]
opponents: [random]

n: 1e6
seed: 42
