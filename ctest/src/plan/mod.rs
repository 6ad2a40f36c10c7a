//! Which cases a run covers.

pub mod aims;
pub(crate) mod division;
pub(crate) mod exact;
pub mod hardest;
pub(crate) mod integer_division;
pub mod orders;
pub mod runs;
pub mod samples;
pub mod search;
pub mod specials;
pub mod ties;

use crate::Case;
use crate::checker::Checker;
use crate::format::truncate;
use crate::pattern::Pattern;
use devmath::Type;
use devmath::catalog::Instance;
use rand::{RngExt, SeedableRng};

/// The generator of all seeded inputs. `rand` promises that its output is portable.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The base-2 logarithm of the number of cases in a full sweep.
const FULL_BITS: u32 = 32;
/// The same for a wimpy one.
const WIMPY_BITS: u32 = 20;

/// The same for the fewest starts of a search for cases that are hard to round.
const LEAST_START_BITS: u32 = 12;

/// How the description of an exhaustive part starts.
pub const EXHAUSTIVE: &str = "every possible value";

/// The base-2 logarithms of the sizes of a run's parts.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The sweep of all bit patterns.
    pub sweep: u32,
    /// The cases that are aimed at where an approximation is hard.
    pub aimed: u32,
    /// Each round of [`search::climb`].
    pub round: u32,
}

impl Budget {
    /// The budget of a run. A verdict that needs the host costs fifty times as much.
    pub fn of(checker: &Checker, depth: Depth) -> Budget {
        let (sweep, aimed, round) = match (depth, checker.needs_host) {
            (Depth::Wimpy, false) => (WIMPY_BITS, 18, 9),
            (Depth::Wimpy, true) => (16, 18, 9),
            (_, false) => (FULL_BITS, 30, 17),
            (_, true) => (24, 27, 15),
        };
        Budget { sweep, aimed, round }
    }

    /// The cases in the sweep and the search, which are nearly all of a run.
    pub fn cases(self, checker: &Checker) -> u64 {
        let aimed = if self.needs_search(checker) { 1 << self.aimed } else { 0 };
        (1 << argument_bits(checker.instance).min(self.sweep)) + aimed
    }

    /// Whether the function is approximate, and has too many cases to sweep.
    pub fn needs_search(self, checker: &Checker) -> bool {
        !checker.reals.is_empty() && argument_bits(checker.instance) > self.sweep
    }
}

/// How much to cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Special and built cases, and a sample of the sweep.
    Wimpy,
    /// Special and built cases, and the whole sweep.
    Full,
    /// All that, and a sweep of each argument against each special value of the other.
    Deep,
}

/// A set of cases with one description.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What the cases are, in words that follow their count.
    pub description: String,
    /// The cases.
    pub cases: Cases,
}

/// Where a second sweep goes, for a function to which random bits are nearly always trivial.
pub struct Bands {
    /// What the cases have.
    pub description: &'static str,
    /// The base and mask of each argument's [`Pattern::Banded`].
    pub bands: Vec<(u64, u64)>,
}

/// Cases, numbered from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cases {
    /// Made ahead on the host.
    Listed(Vec<Case>),
    /// Made from their index, wherever they are run.
    Generated {
        /// One for each argument.
        patterns: Vec<Pattern>,
        /// How many there are.
        count: u64,
    },
}

impl Part {
    /// A part of listed cases.
    pub fn listed(description: &str, cases: Vec<Case>) -> Part {
        Part { description: description.to_owned(), cases: Cases::Listed(cases) }
    }

    /// A part of `count` generated cases.
    pub fn generated(description: String, patterns: Vec<Pattern>, count: u64) -> Part {
        Part { description, cases: Cases::Generated { patterns, count } }
    }

    /// Case number `index`, for arguments of these `types`.
    pub fn case(&self, types: &[Type], index: u64) -> Case {
        match &self.cases {
            Cases::Listed(cases) => cases[index as usize],
            Cases::Generated { patterns, .. } => std::array::from_fn(|position| {
                patterns
                    .get(position)
                    .map_or(0, |pattern| truncate(types[position], pattern.at(index)))
            }),
        }
    }

    /// About `count` cases that are spread evenly over the part, or all if there are no more.
    pub fn sample(&self, types: &[Type], count: usize) -> impl Iterator<Item = Case> {
        // An odd step does not keep meeting the same low bits.
        let step = (self.count() as usize / count) | 1;
        (0..self.count()).step_by(step).map(|index| self.case(types, index))
    }

    /// The number of cases.
    pub fn count(&self) -> u64 {
        match &self.cases {
            Cases::Listed(cases) => cases.len() as u64,
            Cases::Generated { count, .. } => *count,
        }
    }
}

/// The parts of a run, which depend on nothing but these arguments.
pub fn plan(checker: &Checker, depth: Depth, seed: u64) -> Vec<Part> {
    let instance = checker.instance;
    let mut random = Random::seed_from_u64(seed);
    let shuffled: Vec<Pattern> = (instance.signature.arguments.iter())
        .map(|_| Pattern::Shuffled { keys: random.random() })
        .collect();

    let mut parts = vec![Part::listed("special values", specials::cross_product(instance))];
    parts.extend(checker.built(&mut random));
    let budget = Budget::of(checker, depth);
    if budget.needs_search(checker) {
        let (ty, real) = (instance.signature.ty, checker.reals[0]);
        let mut aimed = search::parts(real, ty, 1 << budget.aimed, &mut random);
        if checker.rules.demands_rounding() || ty.bits() == 16 {
            // A generator of their own leaves the other cases the same under any rules.
            let random = &mut Random::seed_from_u64(seed);
            parts.extend(ties::part(real.name, ty, random));
            aimed.extend(search::subnormal_results(real, ty, random));
            let starts = 1 << budget.round.max(LEAST_START_BITS);
            parts.extend(checker.reals.iter().map(|&real| hardest::part(real, ty, &aimed, starts)));
            // In narrower types, random cases come as near as runs do.
            let reals = checker.reals.iter().filter(|_| ty == Type::F64);
            parts.extend(reals.map(|&real| hardest::along_runs(real, ty, &aimed, starts)));
        }
        parts.extend(aimed);
    }
    parts.push(sweep(instance, budget.sweep, &shuffled));
    parts.extend(checker.bands().map(|Bands { description, bands }| {
        let banded = |(base, mask)| Pattern::Banded { key: random.random(), base, mask };
        let patterns = bands.into_iter().map(banded).collect();
        Part::generated(format!("seeded cases with {description}"), patterns, 1 << budget.sweep)
    }));
    if depth == Depth::Deep && argument_bits(instance) > FULL_BITS && shuffled.len() == 2 {
        parts.extend(
            [0, 1]
                .into_iter()
                .flat_map(|swept| against_specials(instance, budget.sweep, swept, shuffled[swept])),
        );
    }
    parts
}

fn argument_bits(instance: Instance) -> u32 {
    instance.signature.arguments.iter().map(|ty| ty.bits()).sum()
}

fn sweep(instance: Instance, budget: u32, shuffled: &[Pattern]) -> Part {
    let types = instance.signature.arguments;
    let names = instance.function.argument_names.join(" and ");
    if argument_bits(instance) <= budget {
        let counters = (0..types.len())
            .map(|position| types[..position].iter().map(|ty| ty.bits()).sum())
            .map(|hold| Pattern::Counter { start: 0, hold })
            .collect();
        let description = format!("{EXHAUSTIVE} of {names}");
        return Part::generated(description, counters, 1 << argument_bits(instance));
    }
    let description = match budget == FULL_BITS && types.iter().all(|ty| ty.bits() <= budget) {
        true => format!("seeded cases in which {names} each take every bit pattern"),
        false => format!("seeded cases with random bits in {names}"),
    };
    Part::generated(description, shuffled.to_vec(), 1 << budget)
}

/// Sweeps one of two arguments once for each special value of the other.
fn against_specials(instance: Instance, budget: u32, swept: usize, shuffled: Pattern) -> Vec<Part> {
    let (types, names) = (instance.signature.arguments, instance.function.argument_names);
    let fixed = 1 - swept;
    let (pattern, which) = match types[swept].bits() <= budget {
        true => (Pattern::Counter { start: 0, hold: 0 }, "every"),
        false => (shuffled, "seeded"),
    };
    let description = format!("{which} {} against each special {}", names[swept], names[fixed]);
    let part = |special| {
        let mut patterns = vec![pattern; 2];
        patterns[fixed] = Pattern::Fixed(special);
        Part::generated(description.clone(), patterns, 1 << types[swept].bits().min(budget))
    };
    specials::values(types[fixed]).into_iter().map(part).collect()
}
