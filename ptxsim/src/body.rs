//! Decodes a function's body: declarations, scopes, labels and the sequence of instructions.

use std::collections::HashMap;
use std::ops::Range;

use crate::builder::{Builder, Scope, Storage, Symbol};
use crate::declaration::Element;
use crate::error::{Result, bail, error};
use crate::instruction::{Instruction, Operand};
use crate::lanes::{Slot, copy};
use crate::lexer::Lexer;
use crate::module::Addresses;
use crate::outline::{Header, Outline, Parameter};
use crate::program::{Action, Counts, Function, Guard, Step};
use crate::types::Type;
use crate::{cost, flow, limits, ops};

struct Body<'a> {
    builder: Builder<'a>,
    steps: Vec<Step>,
    local_bytes: u64,
    local_alignment: u64,
    /// The labels of each `.branchtargets`.
    tables: HashMap<&'a str, Vec<&'a str>>,
    /// What is left of the module's [`limits::OPERATIONS`].
    room: &'a mut usize,
}

/// A branch target whose label is still to be found.
struct Jump<'a> {
    step: usize,
    position: usize,
    label: &'a str,
}

pub fn decode<'a>(
    header: &Header<'a>,
    outline: &'a Outline<'a>,
    addresses: &'a Addresses<'a>,
    room: &'a mut usize,
) -> Result<Function> {
    let Some(mut lexer) = header.body.clone() else {
        return Err(error!("`{}` is declared but not defined", header.name).at(header.line));
    };
    let body = Body {
        builder: Builder::new(outline, addresses),
        steps: Vec::new(),
        local_bytes: 0,
        local_alignment: 1,
        tables: HashMap::new(),
        room,
    };
    body.decode(header, &mut lexer).map_err(|error| error.at(header.line))
}

impl<'a> Body<'a> {
    fn decode(mut self, header: &Header<'a>, lexer: &mut Lexer<'a>) -> Result<Function> {
        let parameters = self.declare_parameters(&header.parameters)?;
        let results = self.declare_parameters(&header.results)?;
        if let Some(&Jump { step, label, .. }) = self.block(lexer)?.first() {
            return Err(error!("there is no label `{label}`").at(self.steps[step].line));
        }
        let mut steps = self.steps;
        steps.push(Step {
            action: Action::Return,
            guard: None,
            counts: Counts::default(),
            line: header.line,
        });
        flow::set_joins(&mut steps);
        let callee = |step: &Step| match &step.action {
            Action::Call(call) => Some(call.callee),
            _ => None,
        };
        Ok(Function {
            callees: steps.iter().filter_map(callee).collect(),
            steps,
            rows: self.builder.rows as usize,
            constants: self
                .builder
                .constants
                .into_iter()
                .map(|((value, _), slot)| (slot, value))
                .collect(),
            specials: self
                .builder
                .specials
                .into_iter()
                .map(|(special, slot)| (slot, special))
                .collect(),
            parameters,
            results,
            local_bytes: self.local_bytes,
            local_alignment: self.local_alignment,
        })
    }

    fn declare_stored(
        &mut self,
        name: &'a str,
        bytes: u64,
        is_parameter: bool,
    ) -> Result<Range<u32>> {
        let storage = Storage { is_parameter, ..self.builder.allocate(bytes)? };
        self.builder.scope().symbols.insert(name, Symbol::Stored(storage));
        Ok(storage.rows())
    }

    fn declare_parameters(&mut self, parameters: &[Parameter<'a>]) -> Result<Vec<Range<u32>>> {
        let declare = |parameter: &Parameter<'a>| {
            self.declare_stored(parameter.name, parameter.bytes, !parameter.is_register)
        };
        parameters.iter().map(declare).collect()
    }

    /// Decodes a block in braces, and gives its branches to labels outside it.
    fn block(&mut self, lexer: &mut Lexer<'a>) -> Result<Vec<Jump<'a>>> {
        if self.builder.scopes.len() > limits::SCOPE_DEPTH {
            bail!("blocks nest deeper than the limit of {}", limits::SCOPE_DEPTH);
        }
        lexer.expect("{")?;
        self.builder.scopes.push(Scope::default());
        let (mut labels, mut jumps) = (HashMap::new(), Vec::new());
        while !lexer.eat("}")? {
            let line = lexer.line();
            self.statement(lexer, &mut labels, &mut jumps).map_err(|error| error.at(line))?;
        }
        self.builder.scopes.pop();
        jumps.retain(|jump| {
            let Some(&found) = labels.get(jump.label) else {
                return true;
            };
            match &mut self.steps[jump.step].action {
                Action::Branch { target, .. } => *target = found,
                Action::Switch { targets, .. } => targets[jump.position] = found,
                _ => unreachable!("only branches have labels"),
            }
            false
        });
        Ok(jumps)
    }

    fn statement(
        &mut self,
        lexer: &mut Lexer<'a>,
        labels: &mut HashMap<&'a str, usize>,
        jumps: &mut Vec<Jump<'a>>,
    ) -> Result<()> {
        match lexer.peek() {
            "{" => return self.block(lexer).map(|outer| jumps.extend(outer)),
            ";" | ".pragma" => return lexer.skip_statement(),
            ".loc" | ".file" => return lexer.skip_line(),
            ".reg" | ".param" | ".local" => return self.declaration(lexer),
            directive if directive.starts_with('.') => {
                bail!("the simulator does not support `{directive}` in a function")
            }
            _ => {}
        }
        let line = lexer.line();
        let mut guard = None;
        if lexer.eat("@")? {
            let is_negated = lexer.eat("!")?;
            let row = self.builder.source(&Operand::Name(lexer.name()?), Type::PRED)?.low;
            guard = Some(Guard { row, is_negated });
        }
        let word = lexer.name()?;
        if guard.is_none() && lexer.eat(":")? {
            if lexer.eat(".branchtargets")? {
                self.tables.insert(word, lexer.list(";", Lexer::name)?);
            } else if labels.insert(word, self.steps.len()).is_some() {
                bail!("the label `{word}` is defined twice");
            }
            return Ok(());
        }
        let mut instruction = Instruction::parse(word, lexer)?;
        let counts = cost::counts(&instruction);
        if matches!(instruction.name, "bra" | "brx") {
            self.branch(&mut instruction, jumps)?;
        } else {
            ops::decode(&mut self.builder, &mut instruction)?;
        }
        if !instruction.modifiers.is_empty() {
            return instruction.unsupported();
        }
        self.push_actions(guard, counts, line)
    }

    fn branch(
        &mut self,
        instruction: &mut Instruction<'a>,
        jumps: &mut Vec<Jump<'a>>,
    ) -> Result<()> {
        instruction.take("uni");
        let is_indexed = instruction.name == "brx" && instruction.take("idx");
        let (action, labels) = match &instruction.operands[..] {
            [Operand::Name(label)] if instruction.name == "bra" => {
                (Action::Branch { target: 0, join: 0 }, std::slice::from_ref(label))
            }
            [index, Operand::Name(table)] if is_indexed => {
                let Some(labels) = self.tables.get(table) else {
                    bail!("`{table}` is not an earlier list of branch targets");
                };
                let index = self.builder.source(index, Type::B32)?.low;
                *self.room = self.room.saturating_sub(labels.len());
                (
                    Action::Switch { index, targets: vec![0; labels.len()].into(), join: 0 },
                    &labels[..],
                )
            }
            _ => return instruction.unsupported(),
        };
        let step = self.steps.len();
        jumps.extend(labels.iter().enumerate().map(|(position, &label)| Jump {
            step,
            position,
            label,
        }));
        self.builder.actions.push(action);
        Ok(())
    }

    fn push_actions(
        &mut self,
        mut guard: Option<Guard>,
        mut counts: Counts,
        line: u32,
    ) -> Result<()> {
        // An instruction's first action may overwrite the predicate that guards the others.
        if let Some(guard) = &mut guard
            && self.builder.actions.len() > 1
        {
            let saved = self.builder.temporary()?;
            self.builder.emit(copy(false), saved, &[Slot::source(guard.row)]);
            let action = self.builder.actions.pop().expect("an action was just emitted");
            self.steps.push(Step { action, guard: None, counts: Counts::default(), line });
            guard.row = saved.low;
        }
        *self.room = self.room.saturating_sub(self.builder.actions.len());
        if *self.room == 0 {
            bail!("the module has too many operations");
        }
        for action in self.builder.actions.drain(..) {
            counts.effort = u32::from(guard.is_some()) + action.effort();
            self.steps.push(Step { action, guard, counts: std::mem::take(&mut counts), line });
        }
        Ok(())
    }

    fn declaration(&mut self, lexer: &mut Lexer<'a>) -> Result<()> {
        let space = lexer.next()?;
        let element = Element::parse(lexer)?;
        let declare = |lexer: &mut Lexer<'a>| {
            let name = lexer.name()?;
            if space == ".reg" && lexer.eat("<")? {
                self.builder.scope().families.insert(name, (lexer.integer()?, element.bytes));
                return lexer.expect(">");
            }
            let bytes = element.array_bytes(lexer)?;
            if space != ".local" {
                return self.declare_stored(name, bytes, space == ".param").map(drop);
            }
            let offset = self.local_bytes.next_multiple_of(element.alignment);
            self.local_bytes = offset.saturating_add(bytes);
            self.local_alignment = self.local_alignment.max(element.alignment);
            if self.local_bytes > limits::LOCAL_BYTES {
                bail!(
                    "`{name}` takes local memory over the limit of {} bytes",
                    limits::LOCAL_BYTES
                );
            }
            self.builder.scope().symbols.insert(name, Symbol::Local(offset));
            Ok(())
        };
        lexer.list(";", declare).map(drop)
    }
}
