//! Wall-clock timing that is fair between contenders.

use anyhow::Result;
use std::time::{Duration, Instant};

/// Long enough to hide the clock and a GPU's launch, short enough to fit between interruptions.
const SAMPLE: Duration = Duration::from_millis(1);
const SAMPLES: usize = 25;

/// The seconds that one repetition of each contender takes, in its fastest sample.
///
/// `run(contender, repetitions)` must return when the work is done. The contenders take turns,
/// so that a change in clock speed or load falls on all of them.
pub fn seconds(
    contenders: usize,
    mut run: impl FnMut(usize, u32) -> Result<()>,
) -> Result<Vec<f64>> {
    let mut time = |contender, repetitions| -> Result<Duration> {
        let start = Instant::now();
        run(contender, repetitions)?;
        Ok(start.elapsed())
    };
    let mut repetitions = vec![1; contenders];
    for (contender, repetitions) in repetitions.iter_mut().enumerate() {
        time(contender, 1)?;
        while time(contender, *repetitions)?.min(time(contender, *repetitions)?) < SAMPLE {
            *repetitions *= 2;
        }
    }
    let mut fastest = vec![f64::INFINITY; contenders];
    for _ in 0..SAMPLES {
        for (contender, &repetitions) in repetitions.iter().enumerate() {
            let seconds = time(contender, repetitions)?.as_secs_f64() / f64::from(repetitions);
            fastest[contender] = fastest[contender].min(seconds);
        }
    }
    Ok(fastest)
}
