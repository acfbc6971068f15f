/* Prints the show's pulses in microseconds, one line a frame: a dry run on a computer. */

#include <stdio.h>

#include "puppet.h"

int main(void) {
    static puppet_state puppet;
    sinew_error error;
    for (uint32_t frame = 0; frame < PUPPET_SHOW_FRAMES; frame++) {
        puppet_cue cue = puppet_show(frame);
        if (SINEW_FAILED(puppet_step(&puppet, &cue, &error))) {
            fprintf(stderr, "%s: %s\n", error.subject, sinew_status_str(error.status));
            return 1;
        }
        for (int servo = 0; servo < PUPPET_SERVOS; servo++) {
            printf("%d%c", puppet.pulses[servo].microseconds, servo + 1 < PUPPET_SERVOS ? ' ' : '\n');
        }
    }
    return 0;
}
