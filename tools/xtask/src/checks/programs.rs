//! The C and C++ programs, under Valgrind, and the checks that need npm.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::STRICT;
use crate::dist::symbols::Symbols;
use crate::dist::targets::may_import;
use crate::scenario::{C_REPLAY, Recording, compare_first_stage};
use crate::tools::{at_root, fresh_folder, shell, sinew_program};

/// What every language's quick start prints: the arm's hand, on its target.
const QUICK_START: &str = "hand at 0.300 0.400 0.100";

const SELF_CHECKING: [&str; 8] = [
    "ffi-tests/c/macros.c",
    "examples/c/chain.c",
    "examples/c/skeleton_2d.c",
    "examples/c/talking_mouth.c",
    "examples/cpp/engine_loop.cpp",
    "examples/cpp/glm.cpp",
    "examples/cpp/threads.cpp",
    "ffi-tests/cpp/wrappers.cpp",
];

const CPP: &str = "-std=c++17 -fno-exceptions -fno-rtti";

/// Statements that sinew.hpp must not let through, and what the compiler says of each.
const MISTAKES: [(&str, &str); 4] = [
    ("(void)40000_fx;", "the literal is out of range"),
    ("(void)0x10_deg;", "write the literal in decimal"),
    ("(void)vec3_from_f32(Vec3{});", "does not hold that many floats"),
    ("servo_stop({});", "nodiscard"),
];

pub fn check() -> Result<()> {
    let programs = Programs::new()?;
    programs.replay()?;
    for source in ["ffi-tests/c/pose_and_skin.c", "ffi-tests/cpp/pose_and_skin.cpp"] {
        compare_first_stage(source, &programs.under_valgrind(source)?.read()?)?;
    }
    for source in ["examples/c/quick_start.c", "examples/cpp/quick_start.cpp"] {
        expect_quick_start(programs.under_valgrind(source)?)?;
    }
    expect_quick_start(cmd!(at_root(), "cargo run --quiet --example quick_start"))?;
    for source in SELF_CHECKING {
        programs.under_valgrind(source)?.ignore_stdout().run()?;
    }
    programs.walk()?;
    programs.reach()?;
    let samples = crate::tools::root().join("tools/cli/tests/samples/asset-1");
    programs.under_valgrind("ffi-tests/cpp/assets.cpp")?.arg(samples).run()?;
    crate::floats::compare("C", programs.under_valgrind("ffi-tests/floats/convert.c")?)?;
    crate::floats::compare("C++", programs.under_valgrind("ffi-tests/floats/convert.cpp")?)?;
    programs.check_cpp_header()?;
    Ok(())
}

/// The Khronos validator on what the program writes, and a painted model in three.js.
pub fn check_models() -> Result<()> {
    let sh = shell();
    sh.set_var("SINEW", sinew_program()?);
    for folder in ["ffi-tests/gltf", "ffi-tests/three"] {
        npm_install(folder)?;
        let _inside = sh.push_dir(folder);
        cmd!(sh, "npm test --silent").quiet().run()?;
    }
    Ok(())
}

pub fn npm_install(folder: &str) -> Result<()> {
    let sh = shell();
    sh.change_dir(folder);
    Ok(cmd!(sh, "npm install --loglevel=error --no-audit --no-fund")
        .quiet()
        .ignore_stdout()
        .run()?)
}

/// Builds programs against the host's archive.
pub struct Programs {
    dist: PathBuf,
    work: PathBuf,
}

impl Programs {
    pub fn new() -> Result<Self> {
        Ok(Self { dist: crate::dist::build("host")?, work: fresh_folder("checks/programs")? })
    }

    /// Compiles C99 or C++17, and returns the command that runs it in a scratch folder.
    pub fn under_valgrind(&self, source: &str) -> Result<Cmd<'static>> {
        self.compile(source, source.ends_with(".cpp"), &[])
    }

    fn replay(&self) -> Result<()> {
        let recording = Recording::new("programs")?;
        let include = format!("-I{}", recording.folder.display());
        for (language, as_cpp) in [("C", false), ("C++", true)] {
            let replay = self.compile(C_REPLAY, as_cpp, &[&include])?.arg(recording.steps(64));
            recording.compare(language, &replay.read()?)?;
        }
        Ok(())
    }

    /// The README's example, on the creature as `sinew bake` writes it.
    fn walk(&self) -> Result<()> {
        const MOST_LINES: usize = 59;
        let (program, work, source) = (sinew_program()?, &self.work, "examples/c/walk.c");
        let lines = at_root().read_file(source)?.lines().count();
        ensure!(lines <= MOST_LINES, "{source} has {lines} lines, and the README says under 60");
        cmd!(at_root(), "{program} bake --lang c -o {work}/creature.h")
            .quiet()
            .ignore_stdout()
            .run()?;
        Ok(self
            .compile(source, false, &[&format!("-I{}", work.display())])?
            .ignore_stdout()
            .run()?)
    }

    /// The example of docs/robots.md, which gives the counts that it prints.
    fn reach(&self) -> Result<()> {
        const COUNTS: &str = "servo 1: 2431\nservo 2: 1966\nservo 3: 2198";
        let (program, work, arm) = (sinew_program()?, &self.work, "examples/bus_servos");
        cmd!(
            at_root(),
            "{program} bake {arm}/arm.urdf --servos {arm}/servos.toml --lang c -o {work}/arm.h"
        )
        .quiet()
        .ignore_stdout()
        .run()?;
        let include = format!("-I{}", work.display());
        let output = self.compile("examples/c/reach.c", false, &[&include])?.read()?;
        ensure!(output == COUNTS, "reach.c printed {output:?}, not {COUNTS:?}");
        Ok(())
    }

    fn compile(&self, source: &str, as_cpp: bool, flags: &[&str]) -> Result<Cmd<'static>> {
        let Self { dist, work } = self;
        let compiler = if as_cpp { format!("c++ {CPP} -pthread") } else { "cc -std=c99".into() };
        let (compiler, program) =
            (compiler.split(' '), work.join(Path::new(source).file_stem().unwrap_or_default()));
        cmd!(at_root(), "env {compiler...} -O1 -g {STRICT...} {flags...} -I{dist}/include {source} {dist}/lib/libsinew.a -lm -o {program}").quiet().run()?;
        Ok(cmd!(
            at_root(),
            "env --chdir={work} valgrind --quiet --error-exitcode=1 --leak-check=full {program}"
        )
        .quiet())
    }

    /// The shipped sinew.hpp in C++20, on a microcontroller, and against mistakes.
    fn check_cpp_header(&self) -> Result<()> {
        let (sh, Self { dist, work }) = (at_root(), self);
        let include = format!("-I{}/include", dist.display());
        let flags: &Vec<&str> = &CPP.split(' ').chain(STRICT).chain([&*include]).collect();
        let fussy = ["-Wconversion", "-Wshadow", "-Wcast-align"];
        cmd!(sh, "c++ {flags...} -fsyntax-only -std=c++20 ffi-tests/cpp/wrappers.cpp")
            .quiet()
            .run()?;
        cmd!(sh, "c++ {flags...} {fussy...} -fsyntax-only ffi-tests/cpp/firmware.cpp")
            .quiet()
            .run()?;

        let (object, m0) = (work.join("firmware.o"), ["-mthumb", "-mcpu=cortex-m0"]);
        cmd!(sh, "arm-none-eabi-g++ {m0...} {flags...} -fsyntax-only ffi-tests/cpp/pose_and_skin.cpp ffi-tests/cpp/wrappers.cpp").quiet().run()?;
        cmd!(
            sh,
            "arm-none-eabi-g++ {m0...} {flags...} -O0 -c ffi-tests/cpp/firmware.cpp -o {object}"
        )
        .quiet()
        .run()?;
        for symbol in Symbols::of(&object)?.imported {
            let allowed = symbol.starts_with("sinew_") || may_import(&symbol, false);
            ensure!(allowed, "sinew.hpp makes firmware depend on {symbol}");
        }

        let statements = MISTAKES.map(|mistake| mistake.0).join("\n");
        let source =
            format!("#include <sinew.hpp>\nusing namespace sinew;\nvoid f() {{{statements}}}");
        let compiler = cmd!(sh, "c++ {flags...} -fsyntax-only -xc++ -").stdin(source);
        let complaints = String::from_utf8(compiler.ignore_status().output()?.stderr)?;
        for (statement, complaint) in MISTAKES {
            ensure!(complaints.contains(complaint), "`{statement}` is not refused:\n{complaints}");
        }
        Ok(())
    }
}

pub fn expect_quick_start(command: Cmd<'_>) -> Result<()> {
    let output = command.read()?;
    ensure!(output == QUICK_START, "`{command}` printed {output:?}, not {QUICK_START:?}");
    Ok(())
}
