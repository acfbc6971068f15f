// A pan-tilt head with eyes and a jaw, and an arm: eight servos at 50 Hz that follow a target.
// The logic is in puppet.c, and the rig in rig_by_hand.h.

#include <Servo.h>
#include <sinew.h>

#include "puppet.h"

// The pin of each channel. On boards whose serial port uses pins 0 and 1, choose others.
const int PINS[PUPPET_SERVOS] = {0, 1, 2, 3, 4, 5, 6, 7};

Servo outputs[PUPPET_SERVOS];
puppet_state puppet;
uint32_t frame, lastFrameUs;

void send(const sinew_servo_pulse &pulse) {
  Servo &output = outputs[pulse.channel];
  if (pulse.microseconds == 0) {
    if (output.attached()) output.detach();
    return;
  }
  if (!output.attached()) {
    output.writeMicroseconds(pulse.microseconds);  // or some cores begin with a centre pulse
    output.attach(PINS[pulse.channel], pulse.min_us, pulse.max_us);
  }
  output.writeMicroseconds(pulse.microseconds);
}

void setup() {
  Serial.begin(115200);
  lastFrameUs = micros();
}

void loop() {
  if (micros() - lastFrameUs < PUPPET_FRAME_US) return;
  lastFrameUs += PUPPET_FRAME_US;

  puppet_cue cue = puppet_show(frame);  // put your own sensor here
  frame = (frame + 1) % PUPPET_SHOW_FRAMES;

  sinew_error error;
  if (SINEW_FAILED(puppet_step(&puppet, &cue, &error))) {
    Serial.print(error.subject);
    Serial.print(": ");
    Serial.println(sinew_status_str(error.status));
    return;
  }
  for (const sinew_servo_pulse &pulse : puppet.pulses) send(pulse);
}
