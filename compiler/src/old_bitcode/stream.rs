//! LLVM's bitstream: nested blocks of records, here with no abbreviations.

use bitstream_io::{BitWrite, BitWriter, LittleEndian};
use std::io::Result;

/// What begins each entry, in the two bits that are enough without abbreviations.
const END_BLOCK: u8 = 0;
const ENTER_BLOCK: u8 = 1;
const RECORD: u8 = 3;
const ENTRY_BITS: u32 = 2;

pub enum Entry {
    /// A code and its operands.
    Record(u64, Vec<u64>),
    /// An identifier and its contents.
    Block(u64, Vec<Entry>),
}

/// A file of these `blocks`.
pub fn file(blocks: &[Entry]) -> Result<Vec<u8>> {
    let mut out = BitWriter::endian(b"BC\xC0\xDE".to_vec(), LittleEndian);
    blocks.iter().try_for_each(|block| write(&mut out, block))?;
    Ok(out.into_writer())
}

fn write(out: &mut BitWriter<Vec<u8>, LittleEndian>, entry: &Entry) -> Result<()> {
    match entry {
        Entry::Record(code, operands) => {
            out.write::<ENTRY_BITS, _>(RECORD)?;
            let mut words = [*code, operands.len() as u64].into_iter().chain(operands.clone());
            words.try_for_each(|word| out.write_unsigned_vbr::<6, _>(word))
        }
        Entry::Block(identifier, entries) => {
            let mut inner = BitWriter::endian(Vec::new(), LittleEndian);
            entries.iter().try_for_each(|entry| write(&mut inner, entry))?;
            inner.write::<ENTRY_BITS, _>(END_BLOCK)?;
            align(&mut inner)?;
            let contents = inner.into_writer();

            out.write::<ENTRY_BITS, _>(ENTER_BLOCK)?;
            out.write_unsigned_vbr::<8, _>(*identifier)?;
            out.write_unsigned_vbr::<4, _>(ENTRY_BITS)?;
            align(out)?;
            out.write::<32, _>(contents.len() as u32 / 4)?;
            out.write_bytes(&contents)
        }
    }
}

/// Pads to 32 bits.
fn align(out: &mut BitWriter<Vec<u8>, LittleEndian>) -> Result<()> {
    let bytes = out.aligned_writer()?;
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    Ok(())
}
