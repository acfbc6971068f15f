/* Replays the recorded calls in the file that the last argument names. tools/calls/src/recording.rs
 * describes the steps. It builds as C and as C++, for a desktop and for the emulated cores. */

#include <sinew.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static union {
    uint64_t alignment;
    uint8_t bytes[96 << 10];
} arena;

#define ARGUMENT(type, index) (*(type *)(void *)(arena.bytes + 8 * (index)))
#define EXPORT(type, function, arguments)            \
    if (strcmp(name, #function) == 0) {              \
        const type result = function arguments;      \
        memcpy(arena.bytes, &result, sizeof result); \
        return;                                      \
    }

static void call(const char *name) {
/* An EXPORT for each function of sinew.h, which `cargo xtask` writes beside the recording. */
#include "exports.inc"
    printf("there is no %s\n", name);
    exit(1);
}

static const char *next_word(void) { return strtok(NULL, " \n"); }

static size_t next_number(void) { return strtoul(next_word(), NULL, 10); }

static uint8_t *next_place(void) { return arena.bytes + next_number(); }

int main(int argc, char **argv) {
    FILE *steps = fopen(argv[argc - 1], "r");
    uint32_t digest = 2166136261u;
    char line[160];
    if (steps == NULL) return 1;
    while (fgets(line, sizeof line, steps) != NULL) {
        const char *step = strtok(line, " ");
        if (strcmp(step, "fill") == 0) {
            uint8_t *at = next_place();
            const size_t count = next_number();
            memset(at, (int)next_number(), count);
        } else if (strcmp(step, "data") == 0) {
            uint8_t *at = next_place();
            for (const char *hex = next_word(); *hex != 0; hex += 2) {
                const char pair[] = {hex[0], hex[1], 0};
                *at++ = (uint8_t)strtoul(pair, NULL, 16);
            }
        } else if (strcmp(step, "point") == 0) {
            uint8_t *at = next_place();
            const uint8_t *to = next_place();
            memcpy(at, &to, sizeof to);
        } else if (strcmp(step, "call") == 0) {
            call(next_word());
        } else if (strcmp(step, "hash") == 0) {
            const uint8_t *at = next_place();
            for (size_t left = next_number(); left > 0; left--) digest = (digest ^ *at++) * 16777619u;
        } else {
            printf("%s %08lx\n", next_word(), (unsigned long)digest);
        }
    }
    return fclose(steps);
}
