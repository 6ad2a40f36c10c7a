//! Writes a module as the bitcode of LLVM 3.8, which every later LLVM reads.
//!
//! libNVVM is LLVM 7 for all but the newest GPUs, and no LLVM writes an older one's bitcode. This
//! covers only what the published IR for nvptx64 holds. The module must be as its text was parsed,
//! with the casts between pointer types still in it.

mod attributes;
mod function;
mod stream;
mod types;
mod values;

use crate::ir::{Node, Ty};
use crate::llvm::is_defined;
use anyhow::Result;
use attributes::Set;
use inkwell::module::{Linkage, Module};
use stream::Entry::{self, Block, Record};
use types::Types;
use values::Values;

const IDENTIFICATION_BLOCK: u64 = 13;
const PRODUCER: u64 = 1;
const EPOCH: u64 = 2;

const MODULE_BLOCK: u64 = 8;
const VERSION: u64 = 1;
const TRIPLE: u64 = 2;
const LAYOUT: u64 = 3;
const VARIABLE: u64 = 7;
const FUNCTION: u64 = 8;

const SYMBOLS_BLOCK: u64 = 14;
const SYMBOL: u64 = 1;

const METADATA_BLOCK: u64 = 15;
const METADATA_VALUE: u64 = 2;
const METADATA_NODE: u64 = 3;
const METADATA_NAME: u64 = 4;
const METADATA_NAMED_NODE: u64 = 10;

const EXTERNAL: u64 = 0;
const INTERNAL: u64 = 3;
/// A variable's flags for being constant, and for stating the type of its contents.
const CONSTANT_OF_TYPE: u64 = 0b11;

pub fn write(module: &Module, triple: &str, layout: &str) -> Result<Vec<u8>> {
    let tables = Vec::from_iter(module.get_globals().map(|it| Node::of_global(module, it)));
    let functions =
        Vec::from_iter(module.get_functions().map(|it| (it, Node::of_function(module, it))));
    let symbols = || tables.iter().copied().chain(functions.iter().map(|&(_, node)| node));
    let (mut types, mut values) = (Types::default(), Values::new(symbols()));

    let mut declarations = Vec::new();
    for &table in &tables {
        let (ty, contents) = values.add_table(&mut types, table)?;
        let flags = CONSTANT_OF_TYPE | table.address_space() << 2;
        declarations
            .push(Record(VARIABLE, vec![ty, flags, contents + 1, INTERNAL, alignment(table), 0]));
    }
    for &(function, node) in &functions {
        let ty = types.function(node.result()?, &node.parameters())?;
        let linkage = if function.get_linkage() == Linkage::Internal { INTERNAL } else { EXTERNAL };
        let (is_declaration, attributes) = (!is_defined(function), Set::of(function) as u64);
        declarations.push(Record(
            FUNCTION,
            vec![ty, 0, is_declaration.into(), linkage, attributes, 0, 0, 0],
        ));
        for instruction in node.blocks().into_iter().flat_map(Node::instructions) {
            values.add_operands(&mut types, instruction)?;
        }
    }
    let metadata = nvvm_version(&mut types, &mut values)?;
    let names = symbols()
        .zip(0..)
        .map(|(it, number)| Record(SYMBOL, [vec![number], text(it.name())].concat()));
    let definitions = functions.iter().filter(|&&(function, _)| is_defined(function));
    let bodies = definitions.map(|&(_, node)| function::block(node, &mut types, &values));
    let bodies = bodies.collect::<Result<Vec<_>>>()?;

    // Version 1 counts operands back from their user, and keeps names in the module.
    let mut entries = vec![Record(VERSION, vec![1])];
    entries.extend(attributes::blocks());
    entries.extend([types.block(), Record(TRIPLE, text(triple)), Record(LAYOUT, text(layout))]);
    entries.extend(declarations);
    entries.extend([values.block(), metadata, Block(SYMBOLS_BLOCK, names.collect())]);
    entries.extend(bodies);
    let producer = concat!("devmath ", env!("CARGO_PKG_VERSION"));
    let identification = vec![Record(PRODUCER, text(producer)), Record(EPOCH, vec![0])];
    Ok(stream::file(&[Block(IDENTIFICATION_BLOCK, identification), Block(MODULE_BLOCK, entries)])?)
}

/// `!nvvmir.version = !{!{i32 2, i32 0}}`, which libNVVM asks of every module.
fn nvvm_version(types: &mut Types, values: &mut Values) -> Result<Entry> {
    let integer = types.plain(Ty::Int(32))?;
    let [major, minor] =
        [2, 0].map(|part| Record(METADATA_VALUE, vec![integer, values.integer(integer, part)]));
    // A node counts its members from 1, and a name counts its nodes from 0.
    let node = Record(METADATA_NODE, vec![1, 2]);
    let name = Record(METADATA_NAME, text("nvvmir.version"));
    Ok(Block(METADATA_BLOCK, vec![major, minor, node, name, Record(METADATA_NAMED_NODE, vec![2])]))
}

fn text(bytes: impl AsRef<[u8]>) -> Vec<u64> {
    bytes.as_ref().iter().map(|&byte| byte.into()).collect()
}

fn alignment(node: Node) -> u64 {
    u64::from(node.alignment().ilog2()) + 1
}
