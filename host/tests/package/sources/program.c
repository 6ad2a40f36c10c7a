/* Fills in a table with `apply`, which comes before this or from another language. It reads the
 * arguments' columns from its input, and writes those of the results.
 *
 *     program WHICH ROWS SIZE_A SIZE_B SIZE_C SIZE_D SIZE_FIRST SIZE_SECOND
 */
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

enum { RESULTS = 4, COLUMNS = 6 };

void apply(void *, void *, void *, void *, void *, void *, unsigned rows, unsigned which);

int main(int count, char **words) {
    size_t rows = atoi(words[2]), bytes[COLUMNS];
    void *columns[COLUMNS];
    if (count != 3 + COLUMNS) return 2;
    for (int at = 0; at < COLUMNS; at++) {
        bytes[at] = rows * atoi(words[3 + at]);
        columns[at] = malloc(bytes[at]);
        if (at < RESULTS && fread(columns[at], 1, bytes[at], stdin) != bytes[at]) return 3;
    }
#ifdef __aarch64__
    if (getenv("ROUND_UP_AND_FLUSH")) __asm__ volatile("msr fpcr, %0" : : "r"(1ul << 22 | 1ul << 24));
#endif
    apply(columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], rows, atoi(words[1]));
    for (int at = RESULTS; at < COLUMNS; at++) fwrite(columns[at], 1, bytes[at], stdout);
    return 0;
}
