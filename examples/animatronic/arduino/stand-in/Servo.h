// A stand-in for the Servo library. See board.cpp.
#pragma once

#include <Arduino.h>

class Servo {
 public:
  uint8_t attach(int pin, int min_us, int max_us);
  void detach();
  bool attached() { return pin_ >= 0; }
  void writeMicroseconds(int width_us);

 private:
  int pin_ = -1, min_us_ = 544, max_us_ = 2400, width_us_ = 1500;
};
