def poser(tas) -> int | None:
    return tas.pop(0) if tas else None


print(poser([7, 8]))
