kind: function
rating: 1200
prompts: ignore
hints:
  - >-
    Neither the order of the pages nor their repeats matter. Which container tells you quickly
    whether you have a given page?
  - >-
    From any page, you can count upwards until a page is missing. But doing that from every page of
    a long passage repeats a lot of work. From which pages is it worth starting?
  - >-
    Put the pages in a set, and loop over the set. Count upwards from page $p$ only if page $p - 1$
    is not in it.
generate:
  secret/12-crowded: 2000 1000 1
  secret/13-scattered: 30000 1000000000 2
  secret/14-one-long-passage: 30000 passage 3
  secret/15-many-first-pages: 30000 copies 4
