class Post:
    def __init__(self, number, left=None, right=None):
        self.number, self.left, self.right = number, left, right


def signposts(numbers):
    """The first post. After it, the list gives the left and the right of each post in turn."""
    posts = [None if each is None else Post(each) for each in numbers]
    rest = iter(posts[1:])
    for post in posts:
        if post is not None:
            post.left, post.right = next(rest, None), next(rest, None)
    return posts[0] if posts else None


def show(post, side="first", indent=""):
    """Prints a post and all that it leads to, one on each line."""
    if post is not None:
        print(f"{indent}{side}: {post.number}")
        show(post.left, "left", indent + "  ")
        show(post.right, "right", indent + "  ")
