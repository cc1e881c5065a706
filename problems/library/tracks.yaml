first-steps:
  title: First steps
  description: Read the input, print the answer. For your first hours of Python.
  problems: [two-piles, trail-colour, average-pace, highest-camp, echo-valley, bird-count]
functions-and-classes:
  title: Functions and classes
  description: Write a function or a class, and the tests call it.
  problems: [uphill-stretches, rucksack, rope-team]
simulation:
  title: Simulation
  description: Do just what the statement says, with the right data structure for it.
  problems:
    [lost-hiker, shell-game, ferry-queue, nested-tents, falling-rocks, round-the-fire,
     endless-signposts]
greedy-and-brute-force:
  title: Greedy and brute force
  description: When to try everything, and when the best next step is enough.
  problems:
    [stones, packing-light, matching-packs, fair-split, guided-walks, best-stretch, cutting-rope]
games:
  title: Games
  description: Winning and losing positions, and an opponent who answers back.
  problems: [game-of-stones, last-pebble, hidden-stone, many-heaps, coin-row, downhill-race]
graphs-and-dynamic-programming:
  title: Graphs and dynamic programming
  description: Search a map, and build large answers from small ones.
  problems:
    [stepping-stones, counting-lakes, cave-exit, full-backpack, mountain-roads, longest-trail,
     ever-higher]
