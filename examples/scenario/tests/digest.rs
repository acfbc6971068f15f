#[test]
fn the_digest_is_the_recorded_one() {
    let mut printed = String::new();
    sinew_scenario::run(&mut |stage, digest| printed += &format!("{stage} {digest:08x}\n"))
        .unwrap();
    print!("{printed}");
    assert!(
        printed == include_str!("../digest.txt"),
        "a change of bits needs a new digest.txt and a release note"
    );
}
