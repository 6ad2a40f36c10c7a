/* Gives the cases on the standard input to the call that is named, in each mode by turns. */
#include <stdio.h>
#include <string.h>

typedef unsigned long word;
typedef struct { word first, second; } results;
extern const struct { const char *name; results (*call)(word, word, word, word); } calls[];

int main(int count, char **arguments) {
    int row = 0;
    word in[4];
    while (strcmp(calls[row].name, arguments[count - 1]) != 0) row++;
    /* A step of the golden ratio falls in with no period that the cases have. */
    for (unsigned turn = 0; fread(in, sizeof in, 1, stdin) == 1; turn += 0x9e3779b9) {
        set_mode(turn >> 29);
        results out = calls[row].call(in[0], in[1], in[2], in[3]);
        if (!has_mode(turn >> 29) || fwrite(&out, sizeof out, 1, stdout) != 1) return 1;
    }
}
