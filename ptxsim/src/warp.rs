//! Runs one warp: branches, reconvergence and calls.

use std::ops::Range;

use multiversion::multiversion;

use crate::access::Spaces;
use crate::error::{Result, bail, error};
use crate::lanes::{ALL_LANES, LANES, Row, Slot, active};
use crate::memory::LOCAL_BASE;
use crate::program::{Action, Call, Function, Special};
use crate::{Launch, Profile, limits};

/// Lanes that run together from step `next` until they reach step `join`.
struct Path {
    next: usize,
    join: usize,
    mask: u32,
}

/// The state of a launch. Warps run one after another, and reuse its frames and stacks.
pub struct Machine<'a> {
    functions: &'a [Result<Function>],
    launch: &'a Launch<'a>,
    spaces: Spaces<'a>,
    /// For each function, the frames that no call is using.
    spare_frames: Vec<Vec<Vec<Row>>>,
    allocated_rows: usize,
    waiting: Vec<Path>,
    block: u32,
    first_thread: u32,
    exited: u32,
    depth: usize,
    effort: u64,
    profile: Profile,
}

impl<'a> Machine<'a> {
    pub fn new(
        functions: &'a [Result<Function>],
        launch: &'a Launch<'a>,
        spaces: Spaces<'a>,
    ) -> Self {
        Self {
            functions,
            launch,
            spaces,
            spare_frames: vec![Vec::new(); functions.len()],
            allocated_rows: 0,
            waiting: Vec::new(),
            block: 0,
            first_thread: 0,
            exited: 0,
            depth: 0,
            effort: 0,
            profile: Profile::default(),
        }
    }

    pub fn run_grid(mut self, kernel: usize) -> Result<Profile> {
        let (function, mut rows) = self.take_frame(kernel)?;
        let threads = self.launch.threads_per_block;
        for block in 0..self.launch.blocks {
            for first_thread in (0..threads).step_by(LANES) {
                for (parameter, value) in function.parameters.iter().zip(self.launch.parameters) {
                    for (row, half) in parameter.clone().zip([*value as u32, (value >> 32) as u32])
                    {
                        rows[row as usize] = Row([half; LANES]);
                    }
                }
                (self.block, self.first_thread, self.exited, self.effort) =
                    (block, first_thread, 0, 0);
                let absent_lanes = (first_thread + LANES as u32).saturating_sub(threads);
                self.enter(function, &mut rows, ALL_LANES >> absent_lanes)?;
                self.profile.warps += 1;
            }
        }
        Ok(self.profile)
    }

    fn take_frame(&mut self, index: usize) -> Result<(&'a Function, Vec<Row>)> {
        let function = self.functions[index].as_ref().map_err(Clone::clone)?;
        if let Some(rows) = self.spare_frames[index].pop() {
            return Ok((function, rows));
        }
        self.allocated_rows += function.rows;
        if self.allocated_rows > limits::ROWS {
            bail!("the calls need more than the limit of {} registers", limits::ROWS);
        }
        let mut rows = vec![Row::default(); function.rows];
        for &(slot, value) in &function.constants {
            slot.set_all(&mut rows, [value; LANES]);
        }
        Ok((function, rows))
    }

    fn enter(&mut self, function: &Function, rows: &mut [Row], mask: u32) -> Result<()> {
        let outer_bytes = self.spaces.local_bytes;
        let base = outer_bytes.next_multiple_of(function.local_alignment);
        let top = base + function.local_bytes;
        if top > limits::LOCAL_BYTES {
            bail!(
                "a thread needs more than the limit of {} bytes of local memory",
                limits::LOCAL_BYTES
            );
        }
        if top as usize > self.spaces.local[0].len() {
            self.spaces.local.iter_mut().for_each(|stack| stack.resize(top as usize, 0));
        }
        for &(slot, special) in &function.specials {
            self.set_special(rows, slot, special, base);
        }
        self.effort += 2 * function.specials.len() as u64;
        self.spaces.local_bytes = top;
        execute(self, function, rows, mask)?;
        self.spaces.local_bytes = outer_bytes;
        Ok(())
    }

    fn set_special(&self, rows: &mut [Row], slot: Slot, special: Special, local_base: u64) {
        let (first, stride) = match special {
            Special::Thread => (self.first_thread, 1),
            Special::Lane => (0, 1),
            Special::ThreadsPerBlock => (self.launch.threads_per_block, 0),
            Special::Block => (self.block, 0),
            Special::Blocks => (self.launch.blocks, 0),
            Special::Local(offset) => (offset.wrapping_add(LOCAL_BASE + local_base) as u32, 0),
        };
        rows[slot.low as usize].0 = std::array::from_fn(|lane| first + stride * lane as u32);
    }

    /// Has the lanes of `path` go on together from `join`, unless that is where the path ends anyway.
    fn wait_at(&mut self, join: usize, path: &Path) {
        if join != path.join {
            self.waiting.push(Path { next: join, ..*path });
        }
    }

    /// Queues one path for each target that the lanes in `mask` pick.
    fn switch(&mut self, indices: &Row, targets: &[usize], join: usize, mask: u32) -> Result<()> {
        let first = self.waiting.len();
        for lane in active(mask) {
            let Some(&next) = targets.get(indices.0[lane] as usize) else {
                bail!("the index {} is past the end of the branch targets", indices.0[lane]);
            };
            match self.waiting[first..].iter_mut().find(|path| path.next == next) {
                Some(path) => path.mask |= 1 << lane,
                None => self.waiting.push(Path { next, join, mask: 1 << lane }),
            }
        }
        Ok(())
    }

    fn call(&mut self, call: &Call, rows: &mut [Row], mask: u32) -> Result<()> {
        if self.depth == limits::CALL_DEPTH {
            bail!("calls nest deeper than the limit of {}", limits::CALL_DEPTH);
        }
        let (callee, mut frame) = self.take_frame(call.callee)?;
        self.effort += pass(rows, &call.arguments, &mut frame, &callee.parameters, mask);
        self.depth += 1;
        self.enter(callee, &mut frame, mask)?;
        self.depth -= 1;
        self.effort += pass(&frame, &callee.results, rows, &call.results, mask);
        self.spare_frames[call.callee].push(frame);
        Ok(())
    }
}

/// Copies arguments or results between frames, and gives the effort that took.
fn pass(
    from: &[Row],
    sources: &[Range<u32>],
    to: &mut [Row],
    targets: &[Range<u32>],
    mask: u32,
) -> u64 {
    let mut effort = 0;
    for (source, target) in sources.iter().zip(targets) {
        for (source, target) in source.clone().zip(target.clone()) {
            to[target as usize].blend(&from[source as usize], mask);
        }
        effort += 1 + 2 * source.len() as u64;
    }
    effort
}

/// Runs a function until all the lanes in `mask` have returned or exited.
#[multiversion(targets("x86_64+avx2"))]
fn execute(
    machine: &mut Machine<'_>,
    function: &Function,
    rows: &mut [Row],
    mask: u32,
) -> Result<()> {
    let outer_paths = machine.waiting.len();
    let approximation = machine.launch.approximation;
    let mut path = Path { next: 0, join: usize::MAX, mask };
    let mut finished = 0;
    loop {
        while path.mask == 0 || path.next == path.join {
            if machine.waiting.len() == outer_paths {
                return Ok(());
            }
            path = machine.waiting.pop().expect("the stack is longer than `outer_paths`");
            path.mask &= !finished;
        }
        let step = &function.steps[path.next];
        path.next += 1;
        machine.profile.ptx_instructions += u64::from(step.counts.ptx);
        machine.profile.modelled_instructions += u64::from(step.counts.modelled);
        machine.profile.double_instructions += u64::from(step.counts.double);
        machine.profile.approximate_instructions += u64::from(step.counts.approximate);
        machine.effort += u64::from(step.counts.effort);
        if machine.effort > limits::WARP_EFFORT {
            return Err(error!(
                "a warp reached the instruction limit, probably in an endless loop"
            )
            .at(step.line));
        }
        let mask = match step.guard {
            None => path.mask,
            Some(guard) => {
                path.mask
                    & (rows[guard.row as usize].mask() ^ u32::from(guard.is_negated).wrapping_neg())
            }
        };
        if mask == 0 {
            continue;
        }
        match &step.action {
            Action::Compute(operation, slots) => (operation.run)(rows, slots, mask, approximation),
            Action::Access(access) => {
                access.run(&mut machine.spaces, rows, mask).map_err(|error| error.at(step.line))?
            }
            &Action::Branch { target, .. } if mask == path.mask => path.next = target,
            &Action::Branch { target, join } => {
                machine.wait_at(join, &path);
                machine.waiting.push(Path { next: target, join, mask });
                path = Path { next: path.next, join, mask: path.mask & !mask };
            }
            Action::Switch { index, targets, join } => {
                machine.wait_at(*join, &path);
                machine
                    .switch(&rows[*index as usize], targets, *join, mask)
                    .map_err(|error| error.at(step.line))?;
                path = Path { next: path.next, join: *join, mask: path.mask & !mask };
            }
            Action::Call(call) => {
                machine.call(call, rows, mask).map_err(|error| error.at(step.line))?;
                finished |= machine.exited;
                path.mask &= !finished;
            }
            Action::Return | Action::Exit => {
                if let Action::Exit = step.action {
                    machine.exited |= mask;
                }
                finished |= mask;
                path.mask &= !mask;
            }
            Action::Trap => return Err(error!("a thread executed `trap`").at(step.line)),
        }
    }
}
