# yaml-language-server: $schema=../experiment.schema.json
description: Which of the 120 ways to split seven dice does best against the random AI?
game: battle

# "every" stands for each allocation, written speed/life/attack/big attack.
strategies: every
opponents: random

n: 50k
seed: 42
