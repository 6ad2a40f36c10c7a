//! Runs a function of gfx9 assembly in one lane of a wave. What it does not know, it refuses.

use super::operations::{self, Kind, Operation, Sources};
use devmath_ctest::{Case, Results};
use std::collections::{BTreeMap, HashMap};

// The registers are in one array: vector, accumulation, scalar, and then these.
const STACK_POINTER: usize = 512 + 32;
const VCC: usize = 640;
const EXEC: usize = 642;
const REGISTERS: usize = 644;
const DWORD: Field = (0, 32);

/// The first bit and the width.
type Field = (u32, u32);

#[derive(Clone, Copy, Default)]
struct Operand {
    register: usize,
    /// How many registers. A constant has none.
    count: usize,
    constant: u64,
    is_negated: bool,
    is_absolute: bool,
    is_extended: bool,
}

enum Action {
    Nothing,
    Return,
    Trap,
    /// To a label, if the register pair is zero or else if it is not.
    Branch(String, Option<(usize, bool)>),
    /// To a label, if the scalar condition is this.
    BranchOn(String, bool),
    Load(usize),
    /// The same by the scalar unit, which works while the lane is idle.
    ScalarLoad(usize),
    /// A word to the stack, and so many bytes from it.
    Spill,
    Reload(usize),
    /// A scalar to another lane of a vector register, and from it.
    WriteLane,
    ReadLane,
    Swap,
    Scalar(Operation),
    Vector(Operation),
}

struct Instruction {
    action: Action,
    name: String,
    from: Kind,
    to: Kind,
    outputs: Vec<Operand>,
    inputs: Vec<Operand>,
    /// The part of each input that is read, and then the part of the output that is written.
    fields: [Field; 4],
    /// For each input: `op_sel`, `op_sel_hi`, `neg_lo` and `neg_hi`.
    switches: [[bool; 3]; 4],
    is_packed: bool,
    is_clamped: bool,
    offset: i64,
}

/// The code and tables of an assembly file.
#[derive(Default)]
pub struct Program {
    code: Vec<Instruction>,
    data: Vec<u8>,
    /// The place of each label, in the code and in the data.
    labels: HashMap<String, (usize, usize)>,
}

impl Program {
    pub fn parse(assembly: &str) -> Program {
        let (mut program, mut lines) = (Program::default(), Vec::new());
        for line in assembly.lines().take_while(|line| !line.contains(".amdgpu_metadata")) {
            let (word, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
            let code = rest.split(';').next().unwrap_or_default().trim();
            let data = &mut program.data;
            match word {
                ".ascii" | ".asciz" => data.extend(unescape(rest.trim(), word == ".asciz")),
                ".zero" => data.resize(data.len() + number(code).unwrap() as usize, 0),
                ".byte" | ".short" | ".long" | ".quad" => {
                    let size = 1
                        << [".byte", ".short", ".long"]
                            .iter()
                            .take_while(|it| **it != word)
                            .count();
                    data.extend(&number(code).expect(line).to_le_bytes()[..size]);
                }
                ".error" => panic!("{line}"),
                _ if word.ends_with(':') => {
                    program.labels.insert(word.replace(':', ""), (lines.len(), data.len()));
                }
                _ if word.is_empty() || word.starts_with(['.', ';']) => {}
                _ => lines.push((word, code)),
            }
        }
        let mut unknown = BTreeMap::new();
        for (word, rest) in lines {
            match program.instruction(word, rest) {
                Some(instruction) => program.code.push(instruction),
                None => _ = unknown.insert(word, rest),
            }
        }
        assert!(unknown.is_empty(), "unknown: {unknown:#?}");
        program
    }

    fn instruction(&self, mnemonic: &str, rest: &str) -> Option<Instruction> {
        let (unit, words) = mnemonic.split_once('_')?;
        let kinds: Vec<Kind> = words.split('_').filter_map(Kind::parse).collect();
        let is_name = |word: &&str| {
            Kind::parse(word).is_none() && !["e32", "e64", "sdwa", "pk"].contains(word)
        };
        let name = words.split('_').filter(is_name).collect::<Vec<_>>().join("_");
        let to = kinds.first().copied().unwrap_or_default();
        let from = match kinds.last().copied().unwrap_or_default() {
            _ if name == "cvt_ubyte0" => Kind { letter: 'u', width: 32 },
            from => from,
        };
        let is_packed = words.starts_with("pk_");
        let branch = |test| Action::Branch(rest.to_owned(), test);
        let action = match (unit, name.as_str()) {
            ("s", "waitcnt" | "nop") => Action::Nothing,
            ("s", "setpc") => Action::Return,
            ("s", "trap" | "endpgm") => Action::Trap,
            ("s", "branch") => branch(None),
            ("s", "cbranch_execz" | "cbranch_execnz") => {
                branch(Some((EXEC, !name.ends_with("nz"))))
            }
            ("s", "cbranch_vccz" | "cbranch_vccnz") => branch(Some((VCC, !name.ends_with("nz")))),
            // With the program counter at zero, a relative address is a place in the data.
            ("s", "getpc") => Action::Scalar(|_| 0),
            ("s", "cbranch_scc0" | "cbranch_scc1") => {
                Action::BranchOn(rest.to_owned(), name.ends_with('1'))
            }
            ("global", _) => Action::Load(loaded_bytes(&name)?),
            ("s", _) if name.starts_with("load") => Action::ScalarLoad(loaded_bytes(&name)?),
            ("buffer", "store_dword") => Action::Spill,
            ("buffer", "load_ubyte") => Action::Reload(1),
            ("buffer", "load_ushort") => Action::Reload(2),
            ("buffer", "load_dword") => Action::Reload(4),
            ("v", "writelane") => Action::WriteLane,
            ("v", "readlane") => Action::ReadLane,
            ("v", "swap") => Action::Swap,
            ("s", _) if name.starts_with("cmpk") => {
                Action::Scalar(operations::find(&name.replace("cmpk", "cmp"), from)?)
            }
            ("s", _) => {
                Action::Scalar(operations::find_scalar(name.trim_end_matches("_saveexec"), from)?)
            }
            ("v", _) => Action::Vector(operations::find(&name, from)?),
            _ => return None,
        };
        let mut it = Instruction {
            action,
            name,
            from,
            to,
            outputs: Vec::new(),
            inputs: Vec::new(),
            fields: [DWORD; 4],
            switches: [[false; 3], [is_packed; 3], [false; 3], [false; 3]],
            is_packed,
            is_clamped: false,
            offset: 0,
        };
        use Action::{Branch, BranchOn, Nothing, Return, Trap};
        if matches!(it.action, Nothing | Return | Trap | Branch(..) | BranchOn(..)) {
            return Some(it);
        }
        for word in rest.split(' ').map(|word| word.trim_end_matches(',')) {
            let (key, value) = word.split_once(':').unwrap_or((word, ""));
            let among = |keys: [&str; 4]| keys.iter().position(|&other| other == key);
            if let Some(index) = among(["src0_sel", "src1_sel", "src2_sel", "dst_sel"]) {
                let width = if value.starts_with("BYTE") { 8 } else { 16 };
                let part = value.split_once('_').and_then(|(_, part)| part.parse::<u32>().ok());
                it.fields[index] = part.map_or(DWORD, |part| (part * width, width));
            } else if let Some(index) = among(["op_sel", "op_sel_hi", "neg_lo", "neg_hi"]) {
                (is_packed || it.name == "fma_mix").then_some(())?;
                let bits = value.split(',').map(|bit| bit.contains('1'));
                it.switches[index].iter_mut().zip(bits).for_each(|(switch, bit)| *switch = bit);
            } else if key == "offset" {
                it.offset = number(value)? as i64;
            } else if key == "clamp" && from.letter != 'f' {
                it.is_clamped = true;
            } else if !["off", "offen", "dst_unused:UNUSED_PAD"].contains(&word) {
                it.inputs.push(self.operand(word, from)?);
            }
        }
        let has_flag = it.name.ends_with("_co")
            || it.name == "div_scale"
            || to.width > from.width && to.width == 64 && it.name == "mad";
        if unit == "s" && it.name.contains("cmp") {
            if it.name.starts_with("cmpk") && from.letter == 'i' {
                it.inputs[1].constant = it.inputs[1].constant as i16 as u64;
            }
            it.outputs.push(Operand::default());
            return Some(it);
        }
        it.outputs = it.inputs.drain(..1 + usize::from(has_flag)).collect();
        if it.name.ends_with("mac") || ["addk", "mulk"].contains(&&*it.name) {
            it.inputs.push(it.outputs[0]);
        }
        Some(it)
    }

    fn operand(&self, word: &str, kind: Kind) -> Option<Operand> {
        let inner = |start: &str, end: &str| {
            self.operand(word.strip_prefix(start)?.strip_suffix(end)?, kind)
        };
        let constant = |constant| Some(Operand { constant, ..Operand::default() });
        let registers = |register, count| Some(Operand { register, count, ..Operand::default() });
        if let Some(raw) = number(word) {
            // A literal is the high half of an f64.
            let is_high =
                (kind.letter, kind.width) == ('f', 64) && word.starts_with("0x") && raw >> 32 == 0;
            return constant(if is_high { raw << 32 } else { raw });
        } else if let Ok(value) = word.parse() {
            return constant(kind.round(value));
        } else if let Some(operand) = inner("-", "").or_else(|| inner("neg(", ")")) {
            return Some(Operand { is_negated: true, ..operand });
        } else if let Some(operand) = inner("|", "|") {
            return Some(Operand { is_absolute: true, ..operand });
        } else if let Some(operand) = inner("sext(", ")") {
            return Some(Operand { is_extended: true, ..operand });
        } else if let Some((label, part)) = word.split_once("@rel32@") {
            // The addend includes the distance of its own instruction from `s_getpc`.
            let distance = if part.starts_with("lo") { 4 } else { 12 };
            let address =
                self.labels.get(label)?.1 as u64 + number(part[2..].trim_start_matches('+'))?;
            return constant(address.wrapping_sub(distance) >> if distance == 4 { 0 } else { 32 });
        }
        match word {
            "vcc" => registers(VCC, 2),
            "vcc_lo" => registers(VCC, 1),
            "vcc_hi" => registers(VCC + 1, 1),
            "exec" => registers(EXEC, 2),
            _ => {
                let (bank, range) =
                    ("vas".find(word.get(..1)?)?, word[1..].trim_matches(['[', ']']));
                let (first, last) = range.split_once(':').unwrap_or((range, range));
                let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
                registers(256 * bank + first, last + 1 - first)
            }
        }
    }

    /// Calls a function from four 64-bit words to two, or gives nothing if it traps.
    /// `flushes` is the mode for f32's subnormals.
    pub fn call(&self, function: &str, case: Case, flushes: bool) -> Option<Results> {
        let results = self.call_within(1 << 23, function, case, flushes);
        results.unwrap_or_else(|TooLong| panic!("{function} of {case:x?} does not return"))
    }

    /// The same, in at most so many instructions.
    pub fn call_within(
        &self,
        limit: usize,
        function: &str,
        case: Case,
        flushes: bool,
    ) -> Result<Option<Results>, TooLong> {
        let mut lane =
            Lane { registers: [0xdead_beef; REGISTERS], scc: false, scaled: [0; 2], flushes };
        let pair = |register| Operand { register, count: 2, ..Operand::default() };
        (0..case.len()).for_each(|index| lane.write(pair(2 * index), case[index]));
        lane.write(pair(EXEC), 1);
        lane.registers[STACK_POINTER] = 1 << 16;
        let mut next = self.labels[function].0;
        let (mut stack, mut other_lanes) = (HashMap::new(), HashMap::new());
        for _ in 0..limit {
            let (it, is_active) = (&self.code[next], lane.registers[EXEC] & 1 == 1);
            next += 1;
            match it.action {
                Action::Return => {
                    return Ok(Some([0, 2].map(|register| lane.read(pair(register)))));
                }
                Action::Trap => return Ok(None),
                Action::Branch(ref label, test) => {
                    if test.is_none_or(|(mask, if_zero)| (lane.read(pair(mask)) == 0) == if_zero) {
                        next = self.labels[label].0;
                    }
                }
                Action::BranchOn(ref label, condition) => {
                    if lane.scc == condition {
                        next = self.labels[label].0;
                    }
                }
                Action::Spill if is_active => {
                    stack.insert(lane.place_in_stack(it), lane.read(it.outputs[0]));
                }
                Action::Reload(size) if is_active => {
                    let place = lane.place_in_stack(it);
                    let word = stack[&(place & !3)] >> (8 * (place & 3));
                    lane.write(it.outputs[0], word & ((1 << (8 * size)) - 1));
                }
                Action::WriteLane => {
                    let place = (it.outputs[0].register, lane.read(it.inputs[1]));
                    other_lanes.insert(place, lane.read(it.inputs[0]));
                }
                Action::ReadLane => {
                    let place = (it.inputs[0].register, lane.read(it.inputs[1]));
                    lane.write(it.outputs[0], other_lanes[&place]);
                }
                Action::Swap if is_active => {
                    lane.registers.swap(it.outputs[0].register, it.inputs[0].register);
                }
                Action::Scalar(operation) => lane.scalar(it, operation, pair(EXEC)),
                Action::Vector(operation) if is_active => lane.vector(it, operation),
                // An idle lane has a zero in each mask.
                Action::Vector(_) if it.name.starts_with("cmp") => lane.write(it.outputs[0], 0),
                Action::Vector(_) => it.outputs[1..].iter().for_each(|&mask| lane.write(mask, 0)),
                Action::Load(_) if !is_active => {}
                Action::Load(size) | Action::ScalarLoad(size) => {
                    let address = it
                        .inputs
                        .iter()
                        .fold(it.offset as u64, |sum, &part| sum.wrapping_add(lane.read(part)));
                    let words = self.data[address as usize..][..size].as_chunks().0;
                    for (register, &word) in
                        lane.registers[it.outputs[0].register..].iter_mut().zip(words)
                    {
                        *register = u32::from_le_bytes(word);
                    }
                }
                Action::Spill | Action::Reload(_) | Action::Swap | Action::Nothing => {}
            }
        }
        Err(TooLong)
    }
}

pub struct TooLong;

struct Lane {
    registers: [u32; REGISTERS],
    scc: bool,
    /// The last two results of `v_div_scale`.
    scaled: [u64; 2],
    flushes: bool,
}

impl Lane {
    fn read(&self, operand: Operand) -> u64 {
        let words = self.registers[operand.register..][..operand.count].iter().rev();
        words.fold(operand.constant, |high, &low| high << 32 | u64::from(low))
    }

    fn write(&mut self, operand: Operand, value: u64) {
        for index in 0..operand.count {
            self.registers[operand.register + index] = (value >> (32 * index)) as u32;
        }
    }

    /// The last input counts the bytes of all 64 lanes. Any before the buffer's descriptor is this lane's own.
    fn place_in_stack(&self, it: &Instruction) -> u32 {
        let [own @ .., _, wave] = &it.inputs[..] else { panic!("{} has no buffer", it.name) };
        let own: u64 = own.iter().map(|&index| self.read(index)).sum();
        (own + self.read(*wave) / 64 + it.offset as u64) as u32
    }

    fn scalar(&mut self, it: &Instruction, operation: Operation, exec: Operand) {
        let mut raw = [0; 3];
        raw.iter_mut().zip(&it.inputs).for_each(|(raw, &input)| *raw = self.read(input));
        let saves = it.name.ends_with("_saveexec");
        if saves {
            raw[1] = self.read(exec);
            self.write(it.outputs[0], raw[1]);
        }
        let result = operation(&Sources {
            raw,
            from: it.from,
            to: it.to,
            flag: self.scc,
            is_dividing: false,
        });
        self.write(if saves { exec } else { it.outputs[0] }, result as u64);
        self.scc = match it.name.as_str() {
            "mov" | "movk" | "brev" | "cselect" | "getpc" => self.scc,
            "mul" | "mulk" | "mul_hi" => self.scc,
            "add" | "addc" | "sub" | "subb" => result >> 32 != 0,
            "min" | "max" => result != it.from.integer(raw[1]),
            _ => it.to.integer(result as u64) != 0,
        };
    }

    fn vector(&mut self, it: &Instruction, operation: Operation) {
        let (first, width) = it.fields[3];
        let mut result = self.compute(it, operation, 0);
        if it.is_packed {
            result |= self.compute(it, operation, 1) << it.to.width;
        } else if width < 32 {
            result = (result & ((1 << width) - 1)) << first;
        }
        self.write(it.outputs[0], result as u64);
        it.outputs[1..].iter().for_each(|&mask| self.write(mask, (result >> 64) as u64 & 1));
        if it.name == "div_scale" {
            self.scaled = [result as u64, self.scaled[0]];
        }
    }

    /// The result, or that `half` of a packed one.
    fn compute(&self, it: &Instruction, operation: Operation, half: usize) -> i128 {
        let (mut raw, [op_sel, op_sel_hi, ..]) = ([0; 3], it.switches);
        let flush = |kind: Kind, raw| match self.flushes && kind.letter == 'f' {
            true => kind.flushed(raw),
            false => raw,
        };
        for (index, &input) in it.inputs.iter().enumerate() {
            let (mut value, (first, width)) = (self.read(input), it.fields[index]);
            if it.is_packed {
                let is_high =
                    if it.name == "mov" { op_sel[index] } else { it.switches[half][index] };
                value >>= u32::from(is_high) * it.from.width;
            } else if op_sel_hi[index] {
                let narrow = Kind { letter: 'f', width: 16 };
                let wide = it.from.round(narrow.float(value >> (16 * u32::from(op_sel[index]))));
                value = if input.count == 0 { value } else { wide };
            } else if width < 32 {
                let letter = if input.is_extended { 'i' } else { 'u' };
                value = Kind { letter, width }.integer(value >> first) as u64;
            }
            let sign = 1 << (it.from.width - 1);
            value &= !(sign * u64::from(input.is_absolute));
            value ^= sign * u64::from(input.is_negated != it.switches[2 + half][index]);
            let is_number = index == 0 && it.name == "ldexp"
                || !["ldexp", "cmp_class"].contains(&it.name.as_str());
            raw[index] = if is_number { flush(it.from, value) } else { value };
        }
        if it.is_packed && it.name == "mov" {
            raw[0] = raw[half];
        }
        let is_dividing = it.name == "rcp" && self.scaled.contains(&raw[0]);
        let flag = self.registers[VCC] & 1 == 1;
        let result = operation(&Sources { raw, from: it.from, to: it.to, flag, is_dividing });
        if it.name.starts_with("cmp") {
            return result;
        }
        let mask = (1 << it.to.width) - 1;
        let least = if it.to.letter == 'i' { -1 - mask / 2 } else { 0 };
        let result = if it.is_clamped { result.clamp(least, least + mask) } else { result };
        let flag = if it.outputs.len() > 1 { result & 1 << 64 } else { 0 };
        i128::from(flush(it.to, (result & mask) as u64)) | flag
    }
}

fn loaded_bytes(name: &str) -> Option<usize> {
    match name.strip_prefix("load_dword")? {
        "" => Some(4),
        count => Some(4 * count.strip_prefix('x')?.parse::<usize>().ok()?),
    }
}

fn number(word: &str) -> Option<u64> {
    match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => word.parse::<i128>().ok().map(|value| value as u64),
    }
}

fn unescape(quoted: &str, is_terminated: bool) -> Vec<u8> {
    let (mut bytes, mut text) = (Vec::new(), quoted.bytes().skip(1));
    while let Some(byte) = text.next().filter(|&byte| byte != b'"') {
        bytes.push(match (byte == b'\\').then(|| text.next().unwrap()) {
            None => byte,
            Some(digit @ b'0'..=b'3') => {
                text.by_ref().take(2).fold(digit - b'0', |high, low| high << 3 | (low - b'0'))
            }
            Some(letter) => "btn?fr".find(char::from(letter)).map_or(letter, |at| 8 + at as u8),
        });
    }
    bytes.extend(is_terminated.then_some(0));
    bytes
}
