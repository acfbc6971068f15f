//! Gives each string and each small constant of an Arm object a section of its own.
//!
//! LLVM pools them in a few sections, which GNU ld keeps whole if one entry is used. Firmware would
//! then carry the text of every error in the library, and the tables of code that it does not call.

use std::collections::HashMap;
use std::ffi::CStr;
use std::path::Path;

use anyhow::{Context, Result};
use object::build::Id;
use object::build::elf::{Builder, SectionData, SectionId, SymbolId};
use object::elf;

pub fn separate(path: &Path) -> Result<()> {
    let bytes = std::fs::read(path)?;
    let mut object = Builder::read(&*bytes)?;
    if object.header.e_machine != elf::EM_ARM {
        return Ok(());
    }
    let is_pool = |name: &[u8]| name == b".rodata.str1.1" || name.starts_with(b".rodata.cst");
    let pools = object.sections.iter().filter(|section| is_pool(&section.name));
    for pool in pools.map(|section| section.id()).collect::<Vec<_>>() {
        split(&mut object, pool)?;
    }
    let mut separated = Vec::new();
    object.write(&mut separated)?;
    Ok(std::fs::write(path, separated)?)
}

/// Points each use of a pool at a copy of just the entry that it needs.
fn split(object: &mut Builder<'_>, pool: SectionId) -> Result<()> {
    let section = object.sections.get(pool);
    let SectionData::Data(entries) = section.data.clone() else { return Ok(()) };
    let holds_strings = section.sh_flags & u64::from(elf::SHF_STRINGS) != 0;
    let (entry_size, alignment) = (section.sh_entsize as usize, section.sh_addralign);
    let mut copies = HashMap::new();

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
            let word = word.context("a relocation lies outside its section")?;
            let place = (symbol.st_value as u32).wrapping_add(u32::from_le_bytes(*word));
            // An addend to an entry's own symbol may lead outside the entry, as a loop's end does.
            let is_named = symbol.st_type() != elf::STT_SECTION;
            let inside = if is_named { symbol.st_value as usize } else { place as usize };
            let start = inside - inside % entry_size;
            let entry = if holds_strings {
                CStr::from_bytes_until_nul(&entries[start..])?.to_bytes_with_nul()
            } else {
                &entries[start..start + entry_size]
            };
            *word = place.wrapping_sub(start as u32).to_le_bytes();
            let copy = copies.entry(start).or_insert_with(|| add_entry(object, entry, alignment));
            relocation.symbol = Some(*copy);
        }
        object.sections.get_mut(table).data = SectionData::Relocation(relocations);
        object.sections.get_mut(user).data = SectionData::Data(code);
    }
    Ok(())
}

/// Adds a section that holds `entry`, and returns its symbol.
fn add_entry(object: &mut Builder<'_>, entry: &[u8], alignment: u64) -> SymbolId {
    let section = object.sections.add();
    section.name = format!(".rodata.entry.{}", section.id().index()).into_bytes().into();
    (section.sh_type, section.sh_flags, section.sh_addralign) =
        (elf::SHT_PROGBITS, elf::SHF_ALLOC.into(), alignment);
    section.data = SectionData::Data(entry.to_vec().into());
    let section = section.id();
    let symbol = object.symbols.add();
    symbol.section = Some(section);
    symbol.set_st_info(elf::STB_LOCAL, elf::STT_SECTION);
    symbol.id()
}
