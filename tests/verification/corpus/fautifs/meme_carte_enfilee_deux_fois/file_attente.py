from collections import deque


class File:
    def __init__(self, depart=()):
        self._d = deque(depart)

    def longueur(self):
        return len(self._d)

    def enfiler(self, x):
        self._d.append(x)

    def defiler(self):
        return self._d.popleft()
