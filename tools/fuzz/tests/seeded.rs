//! Each fuzz target on seeded bytes, and on every input that once made it fail.

use std::panic::catch_unwind;
use std::path::Path;

use sinew_fuzz::TARGETS;

const RUNS: usize = 400;

#[test]
fn every_target_holds_on_seeded_input_and_gets_past_validation() {
    let seed = std::env::var("SINEW_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut faults = Vec::new();
    for target in TARGETS {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), [0; 2048]);
        let taken = (0..RUNS).try_fold(0, |taken, _| {
            random.fill(&mut bytes);
            catch_unwind(|| taken + usize::from(target.run(&bytes)))
        });
        match taken {
            Ok(taken) if taken >= RUNS / 5 => {}
            Ok(taken) => faults.push(format!("{} took only {taken} of {RUNS}", target.name)),
            Err(_) => {
                let path = format!("{}/{}-seed-{seed}", env!("CARGO_TARGET_TMPDIR"), target.name);
                std::fs::write(&path, bytes).unwrap();
                faults.push(format!("{} fails on {path}", target.name));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A find is named `<target>-<what it showed>`.
#[test]
fn every_find_stays_fixed() {
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("finds").read_dir().unwrap() {
        let path = file.unwrap().path();
        let (name, _) = path.file_name().unwrap().to_str().unwrap().split_once('-').unwrap();
        println!("{}", path.display());
        TARGETS
            .iter()
            .find(|target| target.name == name)
            .unwrap()
            .run(&std::fs::read(&path).unwrap());
    }
}
