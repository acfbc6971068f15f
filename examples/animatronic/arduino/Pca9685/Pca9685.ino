// Two servos that sweep together, on outputs 0 and 1 of a PCA9685 board.

#include <Wire.h>
#include <sinew.h>

const uint8_t ADDRESS = 0x40;
const uint8_t MODE1 = 0x00, LED0_ON_L = 0x06, PRE_SCALE = 0xFE;
const uint8_t SLEEP = 0x10, AUTO_INCREMENT = 0x20, FULL_OFF = 0x10;

// A period is 4096 * (PRESCALE + 1) cycles of a clock of roughly 25 MHz. Measure yours if you can:
// an error here stretches every pulse by the same share.
const uint8_t PRESCALE = 121;
const uint32_t PERIOD_US = 19988;

const sinew_servo SERVOS[] = {
    SINEW_SERVO(0, 1000, 2000, 90, 45, 1, 0, -45, 45, 0, 90, 360),
    SINEW_SERVO(1, 1000, 2000, 90, 45, 1, 0, -45, 45, 0, 90, 360),
};
sinew_servo_state states[2];
sinew_angle goals[] = {SINEW_DEG(40), SINEW_DEG(-10)};
uint32_t lastUs;

void setRegister(uint8_t place, uint8_t value) {
  Wire.beginTransmission(ADDRESS);
  Wire.write(place);
  Wire.write(value);
  Wire.endTransmission();
}

void send(const sinew_servo_pulse &pulse) {
  uint32_t ticks;
  if (SINEW_FAILED(sinew_servo_pulse_ticks(&pulse, PERIOD_US, 4096, &ticks, NULL))) return;
  const uint8_t bytes[] = {uint8_t(LED0_ON_L + 4 * pulse.channel), 0, 0, uint8_t(ticks),
                           uint8_t(ticks == 0 ? FULL_OFF : ticks >> 8)};
  Wire.beginTransmission(ADDRESS);
  Wire.write(bytes, sizeof bytes);
  Wire.endTransmission();
}

void setup() {
  Wire.begin();
  setRegister(MODE1, SLEEP);  // the prescaler can only be set in sleep
  setRegister(PRE_SCALE, PRESCALE);
  setRegister(MODE1, AUTO_INCREMENT);
  sinew_servo_start(0, 0, states, 2, NULL);
}

void loop() {
  uint32_t elapsedUs = micros() - lastUs;
  if (elapsedUs < PERIOD_US) return;
  lastUs += elapsedUs;

  sinew_servo_pulse pulses[2];
  if (SINEW_FAILED(sinew_servo_update(SERVOS, 2, elapsedUs, states, pulses, NULL))) return;
  for (const sinew_servo_pulse &pulse : pulses) send(pulse);

  sinew_servo_report first;
  sinew_servo_inspect(&states[0], &first, NULL);
  if (first.is_settled) {
    const uint16_t both[] = {0, 1};
    sinew_servo_move_together(SERVOS, 2, both, 2, goals, 0, states, NULL, NULL);
    for (sinew_angle &goal : goals) goal = -goal;
  }
}
