kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    A route may start on any tile. Once you have stepped on the first few letters, what must you
    remember to go on?
  - >-
    You need your tile, how many letters are done, and the set of tiles that this route has used.
    Stop as soon as a letter is wrong.
  - >-
    Write a recursive function that counts the ways to finish from a tile. Add the tile to the used
    set, add up the counts of its four neighbours, and take the tile out of the set before you
    return.
