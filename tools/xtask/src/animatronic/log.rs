//! Pulse widths, frame by frame.

use anyhow::{Context, Result, anyhow, ensure};

pub const CHANNELS: usize = 8;

/// Microseconds on each channel in each frame; 0 is no pulse.
pub struct Log(pub Vec<[f64; CHANNELS]>);

impl Log {
    /// Reads one frame a line, whatever stands between the numbers.
    pub fn parse(text: &str) -> Result<Self> {
        let frame = |line: &str| {
            let words = line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
            let widths = words.map(str::parse).collect::<Result<Vec<f64>, _>>().ok();
            widths
                .and_then(|widths| widths.try_into().ok())
                .ok_or_else(|| anyhow!("not a frame: {line}"))
        };
        text.lines().map(frame).collect::<Result<_>>().map(Self)
    }

    pub fn channel(&self, channel: usize) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |frame| frame[channel])
    }

    /// Fails unless every pulse is within `tolerance` microseconds of the expected one.
    pub fn compare(&self, expected: &Self, tolerance: f64, what: &str) -> Result<()> {
        let frames = self.0.len();
        ensure!(frames == expected.0.len(), "{what}: {frames} frames, not {}", expected.0.len());
        let errors =
            self.0.iter().flatten().zip(expected.0.iter().flatten()).map(|(a, b)| (a - b).abs());
        let (place, worst) =
            errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).context("no frames")?;
        let frame = place / CHANNELS;
        ensure!(
            worst <= tolerance,
            "{what}: frame {frame} is {:?}, not {:?}",
            self.0[frame],
            expected.0[frame]
        );
        println!("{what}: {frames} frames, at most {worst:.2} µs apart");
        Ok(())
    }
}
