/* L'étalon des mesures : la bataille à deux en C ordinaire, ramassage naturel, pénurie perd.
 * Il coupe les parties trop longues au lieu de prouver leurs boucles, et ne compte que les plis.
 * cc -O3 -march=native etalon.c -o etalon && ./etalon CARTES CACHEES PARTIES */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PLIS_MAX = 20000 };
static uint64_t etat = 1;

static uint32_t tirer(uint32_t n) { /* SplitMix64 */
    uint64_t z = (etat += 0x9e3779b97f4a7c15ULL);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return (((z ^ (z >> 31)) >> 32) * n) >> 32;
}

/* Chaque tas est un anneau de 256 octets : un indice uint8_t en fait le tour seul. Rend les plis. */
static int jouer(const uint8_t *jeu, int cartes, int cachees) {
    uint8_t tas[2][256], tete = 0, queue[2] = {cartes / 2, cartes / 2};
    memcpy(tas[0], jeu, cartes / 2);
    memcpy(tas[1], jeu + cartes / 2, cartes / 2);
    int plis = 0;
    while (tete != queue[0] && tete != queue[1] && plis < PLIS_MAX) {
        plis++;
        uint8_t dessus = tete;
        while (tas[0][dessus] == tas[1][dessus]) {
            if ((uint8_t)(queue[0] - dessus) <= cachees + 1 || (uint8_t)(queue[1] - dessus) <= cachees + 1) return plis;
            dessus += cachees + 1;
        }
        int gagnant = tas[1][dessus] > tas[0][dessus];
        for (uint8_t i = dessus; i != (uint8_t)(tete - 1); i--) {
            tas[gagnant][queue[gagnant]++] = tas[gagnant][i];
            tas[gagnant][queue[gagnant]++] = tas[!gagnant][i];
        }
        tete = dessus + 1;
    }
    return plis;
}

int main(int argc, char **argv) {
    int cartes = argc == 4 ? atoi(argv[1]) : 0;
    if (cartes < 2 || cartes > 64 || cartes % 2) return fprintf(stderr, "usage : etalon CARTES CACHEES PARTIES\n"), 2;
    int cachees = atoi(argv[2]);
    long parties = atol(argv[3]), plis = 0;
    uint8_t jeu[64];
    for (int i = 0; i < cartes; i++) jeu[i] = i / 4;
    clock_t depart = clock();
    for (long g = 0; g < parties; g++) {
        for (int i = cartes - 1; i > 0; i--) {
            int j = tirer(i + 1);
            uint8_t carte = jeu[i];
            jeu[i] = jeu[j], jeu[j] = carte;
        }
        plis += jouer(jeu, cartes, cachees);
    }
    printf("{\"parties\": %ld, \"plis\": %.3f, \"secondes\": %.4f}\n", parties, (double)plis / parties,
           (double)(clock() - depart) / CLOCKS_PER_SEC);
}
