//! Wall-clock timing that is fair between contenders.

use anyhow::Result;
use std::time::{Duration, Instant};

/// Long enough to hide the clock and a GPU's launch, short enough to fit between interruptions.
const SAMPLE: Duration = Duration::from_millis(1);
/// Enough for one to go uninterrupted on a busy machine.
const SAMPLES: u32 = 12;
/// A slow contender stops early, once it has had two samples and this much time.
const BUDGET: Duration = Duration::from_millis(200);

/// The seconds that one repetition of each contender takes, in its fastest sample.
///
/// `run(contender, repetitions)` must return when the work is done. The contenders take turns,
/// so that a change in clock speed or load falls on all of them.
pub fn seconds(
    contenders: usize,
    mut run: impl FnMut(usize, u32) -> Result<()>,
) -> Result<Vec<f64>> {
    let mut timers =
        vec![
            Timer { repetitions: 1, samples: 0, spent: Duration::ZERO, fastest: f64::INFINITY };
            contenders
        ];
    while !timers.iter().all(Timer::is_done) {
        for (contender, timer) in
            timers.iter_mut().enumerate().filter(|(_, timer)| !timer.is_done())
        {
            let start = Instant::now();
            run(contender, timer.repetitions)?;
            timer.record(start.elapsed());
        }
    }
    Ok(timers.iter().map(|timer| timer.fastest).collect())
}

#[derive(Clone)]
struct Timer {
    repetitions: u32,
    samples: u32,
    spent: Duration,
    fastest: f64,
}

impl Timer {
    /// A sample that is too short starts the count again, with twice the repetitions. That also
    /// discards a first one that was slow only because it was cold.
    fn record(&mut self, elapsed: Duration) {
        if elapsed < SAMPLE {
            (self.repetitions, self.samples, self.spent) =
                (2 * self.repetitions, 0, Duration::ZERO);
        } else {
            (self.samples, self.spent) = (self.samples + 1, self.spent + elapsed);
            self.fastest = self.fastest.min(elapsed.as_secs_f64() / f64::from(self.repetitions));
        }
    }

    fn is_done(&self) -> bool {
        self.samples >= SAMPLES || self.samples >= 2 && self.spent >= BUDGET
    }
}
