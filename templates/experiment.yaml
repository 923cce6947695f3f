name: "my-experiment"
description: Which strategy does best against the random AI, in short games and long ones?

# A built-in game, or the path of a game file from here.
game: battle
strategies: [defensive, aggressive, 4/0/0/3]
opponents: [random]

# Plays each value. `sim list battle` shows the rules.
sweep:
  pointsToWin: [2, 3]

n: 100k
seed: 42
