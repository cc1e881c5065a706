# Applies the limit before it hands out the spare nuts.
def portions(nuts, people=2, keep=0, most=None):
    each, spare = divmod(nuts - keep, people)
    if most is not None:
        each = min(each, most)
    return [each + 1] * spare + [each] * (people - spare)
