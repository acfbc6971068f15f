//! The Raspberry Pi Pico's image, and its pins in an emulator of the chip.

use anyhow::Result;
use xshell::cmd;

use super::{EXAMPLE, Log};
use crate::firmware::cores::Core;
use crate::tools::{fresh_folder, root, shell};

pub fn check(expected: &Log) -> Result<()> {
    let (sh, work) = (shell(), fresh_folder("animatronic/pico")?);
    let elf = Core::M0.build(EXAMPLE, "puppet-pico", &["--package=puppet-pico"])?;
    let (flash, image) = (work.join("puppet.bin"), work.join("puppet.uf2"));
    cmd!(sh, "arm-none-eabi-objcopy -O binary {elf} {flash}").quiet().run()?;
    sh.write_file(&image, uf2(&sh.read_binary_file(flash)?))?;
    println!("{}", image.display());

    sh.change_dir(root().join(EXAMPLE).join("emulator"));
    cmd!(sh, "npm install --silent --no-audit --no-fund --prefer-offline").quiet().run()?;
    let frames = expected.0.len().to_string();
    let measured = Log::parse(&cmd!(sh, "node measure.js {image} {frames}").read()?)?;
    measured.compare(expected, 1.0, "the emulated Pico's pins")
}

/// The contents of the flash, in the blocks that the RP2040's boot ROM takes over USB.
fn uf2(flash: &[u8]) -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY: u32 = 0x2000;
    const RP2040: u32 = 0xe48b_ff56;
    const FLASH_START: u32 = 0x1000_0000;
    const PAGE: u32 = 256;
    const BLOCK: usize = 512;

    let pages = flash.chunks(PAGE as usize);
    let count = pages.len() as u32;
    let block = |(page, number): (&[u8], u32)| {
        let header = [
            MAGIC[0],
            MAGIC[1],
            HAS_FAMILY,
            FLASH_START + number * PAGE,
            PAGE,
            number,
            count,
            RP2040,
        ];
        let mut block = [header.map(u32::to_le_bytes).as_flattened(), page].concat();
        block.resize(BLOCK - 4, 0);
        block.into_iter().chain(MAGIC[2].to_le_bytes())
    };
    pages.zip(0..).flat_map(block).collect()
}
