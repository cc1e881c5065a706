kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Looking ahead from every day is too slow in a long cold spell. Turn it round: when you read a
    new day, which earlier days does it answer?
  - >-
    Think of the days that are still waiting. Can one of them be warmer than another that came
    before it?
  - >-
    Keep the positions of the waiting days on a stack. While the day on top is colder than today,
    pop it and fill in its wait. Then push today.
generate:
  secret/11-many-ties: 1000 -2 2 random 1
  secret/12-random: 5000 -5000 5000 random 2
  secret/13-largest-cooling: 30000 -5000 5000 cooling 3
  secret/14-largest-valley: 30000 -5000 5000 valley 4
