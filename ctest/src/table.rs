//! A batch of cases and their results in host memory.

use crate::column::{self, COLUMNS, Columns, RESULTS};
use crate::pattern::Pattern;
use crate::plan::{Cases, Part};
use crate::{Case, Results};
use devmath::catalog::Signature;
use std::ops::Range;

/// One array for each argument and result.
pub struct Table {
    signature: &'static Signature,
    rows: usize,
    /// Words, so that every element type is aligned.
    columns: [Vec<u64>; COLUMNS],
}

impl Table {
    /// A table with no rows.
    pub fn new(signature: &'static Signature) -> Table {
        Table { signature, rows: 0, columns: Default::default() }
    }

    /// A table with these arguments.
    pub fn of_cases(signature: &'static Signature, cases: &[Case]) -> Table {
        let mut table = Table::new(signature);
        table.fill_listed(cases);
        table
    }

    /// The types of the columns.
    #[inline]
    pub fn signature(&self) -> &'static Signature {
        self.signature
    }

    /// The number of cases.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Replaces the arguments with cases `range` of `part`.
    pub fn fill(&mut self, part: &Part, range: Range<u64>) {
        match &part.cases {
            Cases::Listed(cases) => {
                self.fill_listed(&cases[range.start as usize..range.end as usize]);
            }
            Cases::Generated { patterns, .. } => {
                self.resize((range.end - range.start) as usize);
                for ((pattern, bytes), words) in
                    patterns.iter().zip(self.signature.column_sizes()).zip(&mut self.columns)
                {
                    generate(*pattern, range.start, bytes, words);
                }
            }
        }
    }

    fn fill_listed(&mut self, cases: &[Case]) {
        self.resize(cases.len());
        let (columns, sizes) = (self.pointers(), self.signature.column_sizes());
        for (index, case) in cases.iter().enumerate() {
            for position in 0..RESULTS {
                // SAFETY: every column was just given a row for each case.
                unsafe { column::store(columns[position], sizes[position], index, case[position]) };
            }
        }
    }

    /// Sets the number of rows. New ones hold no case yet.
    pub fn resize(&mut self, rows: usize) {
        self.rows = rows;
        for (bytes, words) in self.signature.column_sizes().into_iter().zip(&mut self.columns) {
            words.resize((rows * bytes).div_ceil(8), 0);
        }
    }

    /// The bytes of one column, numbered as in [`Columns`].
    pub fn bytes(&mut self, column: usize) -> &mut [u8] {
        let length = self.rows * self.signature.column_sizes()[column];
        &mut bytemuck::cast_slice_mut(&mut self.columns[column])[..length]
    }

    /// The start of each column. Each is aligned and holds [`Table::rows`] elements.
    #[inline]
    pub fn pointers(&mut self) -> Columns {
        self.columns.each_mut().map(|words| words.as_mut_ptr().cast())
    }

    pub(crate) fn read_only_pointers(&self) -> Columns {
        self.columns.each_ref().map(|words| words.as_ptr().cast_mut().cast())
    }

    /// A copy of the bits of all results.
    pub fn results(&self) -> Vec<u64> {
        self.columns[RESULTS..].concat()
    }

    /// One case and its results.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, index: usize) -> (Case, Results) {
        assert!(index < self.rows, "row {index} of {}", self.rows);
        // SAFETY: the row exists, and is only read.
        unsafe { column::row(self.read_only_pointers(), self.signature.column_sizes(), index) }
    }

    /// Replaces the results with those of `function`, a case at a time.
    pub fn apply(&mut self, mut function: impl FnMut(Case) -> Results) {
        let sizes = self.signature.column_sizes();
        for index in 0..self.rows {
            let results = function(self.row(index).0);
            let columns = self.pointers();
            for (position, value) in (RESULTS..).zip(results) {
                // SAFETY: the row exists.
                unsafe { column::store(columns[position], sizes[position], index, value) };
            }
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn generate(pattern: Pattern, start: u64, bytes: usize, words: &mut [u64]) {
    macro_rules! fill {
        ($element:ty) => {
            // The patterns of long sweeps get loops of their own, which are vectorised.
            match pattern {
                Pattern::Aimed(draw) => fill!($element, draw),
                Pattern::Shuffled { keys } => fill!($element, Pattern::Shuffled { keys }),
                Pattern::Counter { start, hold } => {
                    fill!($element, Pattern::Counter { start, hold })
                }
                _ => fill!($element, pattern),
            }
        };
        ($element:ty, $source:expr) => {
            for (offset, element) in bytemuck::cast_slice_mut(words).iter_mut().enumerate() {
                *element = $source.at(start + offset as u64) as $element;
            }
        };
    }
    match bytes {
        1 => fill!(u8),
        2 => fill!(u16),
        4 => fill!(u32),
        _ => fill!(u64),
    }
}
