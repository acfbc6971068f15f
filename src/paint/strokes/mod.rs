//! Brushes, dabs and strokes in texture space.
