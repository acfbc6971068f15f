//! The Arduino library's sketches, against a stand-in for the Arduino API.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::cmd;

use super::arduino::{self, ARCHIVES, SKETCHES};
use super::{EXAMPLE, Log, STRICT};
use crate::dist::{self, targets::BareMetal};
use crate::tools::{at_root, fresh_folder, root, shell};

/// Builds sketches as the Arduino builder would: a sketch's C files as C, and the sketch as C++.
struct Builder {
    library: PathBuf,
    work: PathBuf,
}

impl Builder {
    fn build(
        &self,
        sketch: &str,
        compiler: &str,
        flags: &[&str],
        archives: &Path,
    ) -> Result<PathBuf> {
        let (sh, library) = (shell(), &self.library);
        sh.change_dir(&self.work);
        let (folder, stand_in) =
            (library.join("examples").join(sketch), root().join(EXAMPLE).join("arduino/stand-in"));
        let mut c_files = sh.read_dir(&folder)?;
        c_files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
        cmd!(sh, "{compiler} {STRICT...} {flags...} -I{library}/src -I{stand_in} -fno-exceptions -Wl,--gc-sections -o {sketch}")
            .args(c_files)
            .arg(library.join("src/sinew_board_check.c"))
            .args(["-x", "c++"])
            .args([folder.join(format!("{sketch}.ino")), stand_in.join("board.cpp")])
            .arg("-L")
            .arg(archives)
            .arg("-l:libsinew.a")
            .quiet()
            .run()?;
        Ok(self.work.join(sketch))
    }
}

pub fn check(expected: &Log) -> Result<()> {
    let builder =
        Builder { library: arduino::library()?, work: fresh_folder("animatronic/arduino")? };
    link_for_boards(&builder)?;
    run_on_host(&builder, expected)
}

/// Links with the archive that the PlatformIO script picks, which must be the Arduino builder's.
fn link_for_boards(builder: &Builder) -> Result<()> {
    let (sh, library) = (shell(), &builder.library);
    for (folder, core) in ARCHIVES {
        let target = BareMetal::find(core).expect("the core has an archive");
        let (compiler, c_library) = target.compiler();
        let flags = match folder.split_once('/') {
            _ if core == "riscv32" => format!("{} --oslib=semihost", target.cores[0].1),
            Some((mcu, fpu)) => format!(
                "-mthumb -mcpu={mcu} -mfloat-abi=hard -mfpu={}",
                fpu.trim_end_matches("-hard")
            ),
            None => format!("-mthumb -mcpu={folder}"),
        };
        let picked =
            cmd!(sh, "python3 {EXAMPLE}/arduino/stand-in/run_extra_script.py {library} {flags}")
                .read()?;
        let archives = library.join("src").join(folder);
        let is_same = sh.read_binary_file(Path::new(&picked).join("libsinew.a")).ok()
            == Some(sh.read_binary_file(archives.join("libsinew.a"))?);
        ensure!(is_same, "for {flags} the PlatformIO script gives: {picked}");

        let flags: Vec<_> = flags.split(' ').chain(c_library.iter().copied()).collect();
        for sketch in if folder == "cortex-m0plus" { &SKETCHES[..] } else { &["Puppet"] } {
            builder.build(sketch, compiler, &flags, &archives)?;
        }
    }
    println!("the Arduino library links from each of its {} folders", ARCHIVES.len());
    Ok(())
}

fn run_on_host(builder: &Builder, expected: &Log) -> Result<()> {
    let archives = dist::build("host")?.join("lib");
    let run = |sketch: &str, frames: usize, keys: &str| {
        let (program, frames) = (builder.build(sketch, "cc", &[], &archives)?, frames.to_string());
        Log::parse(&cmd!(at_root(), "{program} {frames} {keys}").ignore_stderr().read()?)
    };
    run("Puppet", expected.0.len(), "")?.compare(
        expected,
        0.0,
        "the Puppet sketch on the stand-in",
    )?;

    /// Frames, channels and the widths that they must have.
    type Widths = &'static [(usize, usize, f64)];
    // Each sketch's frames and keys.
    let samples: [(&str, usize, &str, Widths); 3] = [
        ("Jog", 250, "3>>-x", &[(0, 3, 1500.0), (140, 3, 1700.0), (190, 3, 1690.0), (249, 3, 0.0)]),
        // 45° to each side; then atan(0.2 / 0.707) up, reversed and trimmed.
        (
            "PanTilt",
            200,
            "",
            &[(0, 0, 1500.0), (0, 1, 0.0), (95, 0, 2000.0), (195, 0, 1000.0), (195, 1, 1345.0)],
        ),
        // 40° and −10°, to the nearest tick of 4.88 µs.
        ("Pca9685", 36, "", &[(0, 0, 1498.0), (35, 0, 1942.0), (35, 1, 1391.0)]),
    ];
    for (sketch, frames, keys, widths) in samples {
        let log = run(sketch, frames, keys)?;
        for &(frame, channel, width) in widths {
            let found = log.0[frame][channel];
            ensure!(
                found == width,
                "{sketch} gives {found} µs on pin {channel} in frame {frame}, not {width}"
            );
        }
    }
    println!("the other sketches give their pulses on the stand-in");

    let (sh, library, program) = (shell(), &builder.library, builder.work.join("print_pulses"));
    cmd!(sh, "cc -std=c99 {STRICT...} -I{library}/src {EXAMPLE}/c/print_pulses.c {EXAMPLE}/c/puppet.c {archives}/libsinew.a -o {program}").quiet().run()?;
    Log::parse(&cmd!(sh, "{program}").read()?)?.compare(expected, 0.0, "C on the host")
}
