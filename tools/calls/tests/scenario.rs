#![cfg(all(unix, target_pointer_width = "64", target_endian = "little"))]

#[test]
fn the_digest_is_the_recorded_one() {
    let printed = sinew_calls::scenario::record(8).printed;
    let stages: String =
        printed.split_inclusive('\n').take_while(|line| !line.starts_with("sinew_")).collect();
    assert!(
        stages == include_str!("../digest.txt"),
        "a change of bits needs a new digest.txt and a line in docs/upgrading.md:\n{stages}"
    );
}
