"""A gesture is a function of the walk. It returns what it did, or None if it cannot be made now."""

FREE, HOLDING = {}, {}  # the weight of each gesture while the mouse button is up, and while it is down


def gesture(free, holding=0):
    def register(function):
        FREE[function], HOLDING[function] = free, holding
        return function

    return register
