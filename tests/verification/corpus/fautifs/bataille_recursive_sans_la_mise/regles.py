import random


def tour(un, deux, mise):
    if not un or not deux:
        return
    x = un.pop(0)
    y = deux.pop(0)
    mise = mise + [x, y]
    if x[0] == y[0]:
        if un and deux:
            dessous = [un.pop(0), deux.pop(0)]
            tour(un, deux, dessous)
        return
    random.shuffle(mise)
    if x[0] > y[0]:
        un.extend(mise)
    else:
        deux.extend(mise)
