kind: function
rating: 1500
prompts: ignore
hints:
  - >-
    You need to find a book quickly by its number, and also to keep the books in order of their last
    use. A plain list is slow at finding and moving a book.
  - >-
    Each use moves one book to the newest end of the order. The book that must go is always at the
    other end.
  - >-
    An `OrderedDict` has `move_to_end(key)` and `popitem(last=False)`. To build the same yourself,
    use a doubly linked list, and a dictionary from each book to its node.
generate:
  secret/13-small-random: 3 6 150 1
  secret/14-larger-random: 100 200 1500 2
