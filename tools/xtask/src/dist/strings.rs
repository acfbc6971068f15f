//! Gives each string of an Arm object a section of its own.
//!
//! LLVM puts every string in one section, which GNU ld keeps whole if one of them is used. Firmware
//! would then carry the text of every error in the library.

use std::collections::HashMap;
use std::ffi::CStr;
use std::path::Path;

use anyhow::{Context, Result};
use object::build::elf::{Builder, SectionData, SectionId, SymbolId};
use object::elf;

pub fn separate(path: &Path) -> Result<()> {
    let bytes = std::fs::read(path)?;
    let mut object = Builder::read(&*bytes)?;
    let pool = object.sections.iter().find(|section| &*section.name == b".rodata.str1.1");
    let Some(pool) = pool.filter(|_| object.header.e_machine == elf::EM_ARM) else { return Ok(()) };
    let SectionData::Data(strings) = pool.data.clone() else { return Ok(()) };
    let (pool, mut copies) = (pool.id(), HashMap::new());

    let tables =
        object.sections.iter().filter_map(|table| Some((table.id(), table.sh_info_section?)));
    for (table, user) in tables.collect::<Vec<_>>() {
        let data = |id: SectionId| object.sections.get(id).data.clone();
        let (SectionData::Relocation(mut relocations), SectionData::Data(mut code)) =
            (data(table), data(user))
        else {
            continue;
        };
        for relocation in relocations.iter_mut().filter(|each| each.r_type == elf::R_ARM_ABS32) {
            let symbol = relocation.symbol.map(|id| object.symbols.get(id));
            let Some(symbol) = symbol.filter(|symbol| symbol.section == Some(pool)) else {
                continue;
            };
            // Arm keeps the addend in the word that is to be relocated.
            let word = code.to_mut()[relocation.r_offset as usize..].first_chunk_mut();
            let addend = std::mem::take(word.context("a relocation lies outside its section")?);
            let start = symbol.st_value as usize + u32::from_le_bytes(addend) as usize;
            let text = CStr::from_bytes_until_nul(&strings[start..])?;
            let copy = copies.entry(start).or_insert_with(|| add_string(&mut object, start, text));
            relocation.symbol = Some(*copy);
        }
        object.sections.get_mut(table).data = SectionData::Relocation(relocations);
        object.sections.get_mut(user).data = SectionData::Data(code);
    }
    let mut separated = Vec::new();
    object.write(&mut separated)?;
    Ok(std::fs::write(path, separated)?)
}

/// Adds a section that holds `text`, and returns its symbol.
fn add_string(object: &mut Builder<'_>, number: usize, text: &CStr) -> SymbolId {
    let section = object.sections.add();
    section.name = format!(".rodata.string.{number}").into_bytes().into();
    (section.sh_type, section.sh_flags, section.sh_addralign) =
        (elf::SHT_PROGBITS, elf::SHF_ALLOC.into(), 1);
    section.data = SectionData::Data(text.to_bytes_with_nul().to_vec().into());
    let section = section.id();
    let symbol = object.symbols.add();
    symbol.section = Some(section);
    symbol.set_st_info(elf::STB_LOCAL, elf::STT_SECTION);
    symbol.id()
}
