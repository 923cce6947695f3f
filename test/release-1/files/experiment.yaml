name: Every key
description: Does a mix beat a fixed split?
game: battle
preset: short
rules: { dice: 5 }
sweep: { startLife: 1..2 }
variants:
  usual: &usual { lifeGain: 3 }
  harsh: { <<: *usual, knockout: zero }
strategies:
  - defensive
  - name: half and half
    mix: { 0/5/0/0: 50%, 2/0/0/3: 1/2 }
opponents: [uniform]
swapSeats: yes
n: 1.5k
confidence: 90%
seed: 007
rng: alea
maxSteps: 500
