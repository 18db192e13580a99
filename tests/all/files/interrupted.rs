//! A save that is cut off leaves the old file whole. A limit on the size of a child's files stands in for
//! a full disk: the write that passes it fails, or kills the child if it doesn't ignore the signal.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use super::{Folder, SHOP, assert_says};

/// A folder with a save of tick 5, which is several blocks long.
fn saved() -> (Folder, String) {
    let folder = Folder::with(&[("shop.ron", &SHOP.replace("Open(9, 7)", "Open(70, 70)"))]);
    assert_eq!(folder.run("run shop.ron --ticks 5 --save shop.save").status, 0);
    let text = folder.read("shop.save");
    assert!(text.len() > 4096);
    (folder, text)
}

fn save_again(folder: &Folder, first: &str, blocks: u32) -> Output {
    let line = format!(r#"{first}; ulimit -f {blocks}; exec "$0" run shop.save --ticks 5 --save shop.save"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_undercroft")]).current_dir(folder.path("")).output().unwrap()
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_save_and_no_litter() {
    let (folder, old) = saved();
    for blocks in [0, 1, 4] {
        let output = save_again(&folder, "trap '' XFSZ", blocks);
        assert_eq!(output.status.code(), Some(2));
        assert_says(String::from_utf8_lossy(&output.stderr), "can't write `shop.save`");
        assert_eq!(folder.read("shop.save"), old);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_save() {
    let (folder, old) = saved();
    for blocks in [0, 1, 4] {
        assert!(save_again(&folder, "ulimit -c 0", blocks).status.signal().is_some());
        assert_eq!(folder.read("shop.save"), old);
    }
    assert!(save_again(&folder, "true", 1000).status.success());
    assert_eq!(folder.load("shop.save").unwrap().world.now(), 10);
}
