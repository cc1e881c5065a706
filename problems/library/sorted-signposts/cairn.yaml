kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Comparing each post with the two that it leads to is not enough. Look at the second sample.
  - >-
    Suppose that you went left at 50, and then right at 20. Which numbers may you meet from there
    on?
  - >-
    Give each recursive call a lower and an upper limit. The post's number must lie strictly between
    them. It becomes the upper limit for its left, and the lower limit for its right.
generate:
  secret/13-deepest: 400 deep 0 13
  secret/14-random-largest: 400 random 0 14
  secret/15-random-one-changed: 400 random 1 15
  secret/16-full-one-changed: 400 full 1 16
