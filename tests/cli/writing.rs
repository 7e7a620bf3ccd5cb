//! Where files are written, and what is never written.

use crate::folder::Folder;

#[cfg(unix)]
#[test]
fn force_writes_through_a_link_even_if_it_dangles() {
    let folder = Folder::with(&[("links/keep", b""), ("real/keep", b"")]);
    let links = folder.0.path().join("links");
    for (link, target) in [("a.txt", "b.txt"), ("b.txt", "../real/c.txt"), ("o.txt", "o.txt"), ("x.txt", "no/x.txt")] {
        std::os::unix::fs::symlink(target, links.join(link)).unwrap();
    }
    folder.fails("convert --play c -o links/a.txt", &["links/a.txt", "--force"]);
    for note in ["c", "d"] {
        folder.run(&format!("convert --play {note} -f -o links/a.txt"));
        assert!(links.join("a.txt").is_symlink() && links.join("b.txt").is_symlink());
        assert_eq!(folder.read("real/c.txt"), format!("#cycle 1\r\n#play {note}\r\n").as_bytes());
    }
    for name in ["o.txt", "x.txt"] {
        folder.fails(&format!("convert --play c -f -o links/{name}"), &[name, "cannot be written"]);
        assert!(links.join(name).is_symlink());
    }
}
