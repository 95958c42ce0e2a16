import random

jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
main1, main2, gains1, gains2 = jeu[:16], jeu[16:], [], []


def piocher(main, gains):
    if not main:
        random.shuffle(gains)
        main += gains
        gains.clear()
    if not main:
        raise SystemExit
    return main.pop()


while True:
    tapis = [piocher(main1, gains1), piocher(main2, gains2)]
    while tapis[-2][0] == tapis[-1][0]:
        for _ in range(2):
            tapis += [piocher(main1, gains1), piocher(main2, gains2)]
    for carte in tapis:
        (gains1 if tapis[-2][0] > tapis[-1][0] else gains2).insert(0, carte)
