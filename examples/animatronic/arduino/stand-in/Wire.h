// A stand-in for the Wire library, with a PCA9685 on the bus. See board.cpp.
#pragma once

#include <Arduino.h>

class TwoWire {
 public:
  void begin() {}
  void beginTransmission(uint8_t address);
  size_t write(uint8_t byte);
  size_t write(const uint8_t *bytes, size_t count);
  uint8_t endTransmission();

 private:
  int address_ = 0, place_ = -1;
};
extern TwoWire Wire;
