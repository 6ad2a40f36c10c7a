/* Does to the standard input what a launch of `run` does to a GPU's memory. */
#include <stdio.h>

void run(char *memory);
long thread;
static _Alignas(64) char memory[SIZE];

int main(void) {
    if (fread(memory, SIZE, 1, stdin) != 1) return 1;
    set_mode(MODE);
    for (thread = 0; thread < COUNT; thread++) run(memory);
    return !has_mode(MODE) || fwrite(memory, SIZE, 1, stdout) != 1;
}
