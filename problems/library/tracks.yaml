first-steps:
  title: First steps
  description: "A first course: values, branches, loops, strings, lists and dictionaries."
  problems:
    [hello-walker, two-piles, minutes-on-the-trail, boats-for-all, summit-thermometer, trail-colour,
     cable-car-fare, days-in-the-month, three-poles, marker-posts, melting-snow, stone-pyramid,
     lucky-ticket, equal-rows, name-badges, shifted-signs, short-route-notes, average-pace,
     highest-camp, echo-valley, runner-up, night-watch, little-summits, rain-table, hut-shop,
     bird-count, who-sleeps-where, both-diaries]
functions-and-classes:
  title: Functions and classes
  description: "The course goes on: functions, files, exceptions and classes."
  problems:
    [uphill-stretches, fair-portions, summit-logbook, weather-report, smudged-readings,
     rucksack, boxes-in-boxes, rope-team, check-the-time, water-bottle, trail-length]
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
interview-arrays:
  title: "Interviews: arrays and strings"
  description: Hashing, two pointers, windows and stacks, each as a function to write.
  problems:
    [scrambled-signs, closest-stations, pocket-calculator, unbroken-pages, widest-hammock,
     no-bird-twice, level-walks, next-warmer-day, rain-on-the-ridge, short-shopping-street,
     strongest-gusts, widest-banner]
interview-structures:
  title: "Interviews: lists, trees and heaps"
  description: Linked lists, intervals, binary trees and heaps.
  problems:
    [zip-two-trains, turn-the-train, closed-stretches, rows-of-the-orchard, steady-mobile,
     beds-needed, splicing-ropes, circular-line, sorted-signposts, busy-counters, where-paths-part,
     middle-of-the-pack]
interview-search:
  title: "Interviews: search and design"
  description: Backtracking, graphs, dynamic programming, and designing a class.
  problems:
    [marching-orders, word-in-the-maze, two-tables, exact-postage, gauge-history, order-of-chores,
     signs-without-spaces, small-shelf, lookout-towers, one-letter-at-a-time, mending-the-sign,
     place-finder]
games:
  title: Games
  description: Winning and losing positions, and an opponent who answers back.
  problems:
    [game-of-stones, last-pebble, hidden-stone, foggy-summit, heavy-coin, many-heaps, line-up,
     coin-row, downhill-race]
graphs-and-dynamic-programming:
  title: Graphs and dynamic programming
  description: Search a map, and build large answers from small ones.
  problems:
    [stepping-stones, counting-lakes, cave-exit, full-backpack, joining-islands, mileage-chart,
     mountain-roads, cheapest-cables, longest-trail, ever-higher, joining-piles, postal-round,
     downstream, meeting-hut, weak-bridges]
numbers-and-structures:
  title: Numbers, ranges and shapes
  description: "Contest techniques: number theory, counting, range queries and geometry."
  problems:
    [ferries-together, snow-shovels, prime-milestones, berry-patches, meadow-area, doubling-rabbits,
     overtaking, streets-with-a-hole, changing-snow, wallpaper-border, heavy-crates,
     fence-round-the-trees, plain-house-numbers]
