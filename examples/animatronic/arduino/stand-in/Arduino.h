// A stand-in for the little of the Arduino API that the sketches use. See board.cpp.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define constrain(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))

uint32_t micros();

struct SerialPort {
  void begin(unsigned long) {}
  int available();
  int read();
  void print(const char *text);
  void print(long number);
  void println(const char *text);
};
extern SerialPort Serial;

void setup();
void loop();
