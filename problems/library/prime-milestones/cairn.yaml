rating: 1300
prompts: ignore
hints:
  - >-
    For the first subtask, test each number by trying to divide it. For the others, find all the
    primes once, before you look at any walk.
  - >-
    Go up from $2$. Whenever you meet a number that is not crossed out, it is a prime: cross out its
    larger multiples. This is the sieve of Eratosthenes.
  - >-
    For each $x$, store how many primes there are from $1$ to $x$. A walk then needs one
    subtraction.
generate:
  secret/1-small/08-random: 20 1000 any 1
  secret/2-few-walks/11-long-walks: 20 500000 long 2
  secret/3-many-walks/12-short-road: 2000 121 any 3
  secret/3-many-walks/13-random: 20000 499979 any 4
  secret/3-many-walks/14-long-walks: 20000 500000 long 5
