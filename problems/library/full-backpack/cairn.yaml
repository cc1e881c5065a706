rating: 1500
prompts: ignore
hints:
  - >-
    Taking the best value for its weight first can leave room that nothing fits. Instead, look at
    the items one at a time: each is either packed or left behind.
  - >-
    Suppose that you know the best value for every weight limit from $0$ to $c$, using only the
    items so far. How does one more item change each of those values?
  - >-
    With an item of weight $w$ and value $v$, the best value for the limit $x$ is the old one for
    $x$, or $v$ plus the old one for $x - w$. If you use one list, in which order must you update it
    so that the item is packed only once?
generate:
  secret/11-random-small: random 14 60 20 1
  secret/12-close-ratios-small: close 15 1000 300 2
  secret/13-largest-value: precious 100 100 1 3
  secret/14-close-ratios: close 100 3000 200 4
  secret/15-random-largest: random 100 10000 500 5
