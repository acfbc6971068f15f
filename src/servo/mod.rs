//! Servo calibration and motion.
