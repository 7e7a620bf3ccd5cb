use crate::daw::*;
use crate::screen::*;

#[test]
#[ignore = "needs an X display"]
fn the_window_is_whole_in_the_size_that_it_reports_at_every_scale() {
    let screen = Screen::new();
    for (scale, size) in [(1.0, (1000, 680)), (1.5, (1500, 1020)), (2.0, (2000, 1360))] {
        let mut daw = Daw::new();
        // A host need not say its scale again when it opens the window again.
        for told in [Some(scale), None, Some(scale)] {
            assert_eq!(screen.open_at_scale(&mut daw, told), size);
            // The sidebar is at the right edge, and the keyboard's last white key is just above the bottom.
            let colour_at = |x: f64, y: f64| screen.colour_at((x * scale) as u32, (y * scale) as u32);
            wait_until(&mut daw, |_| colour_at(996.0, 500.0) == BLUE && colour_at(985.0, 650.0) == [0xff; 3]);
            assert_eq!(screen.editor_size(), Some(size));
            if let Some(folder) = std::env::var_os("ZZT_SCREENSHOTS") {
                let path = std::path::Path::new(&folder).join(format!("scale-{scale}.png"));
                let crop = format!("{}x{}+0+0", size.0, size.1);
                std::process::Command::new("import")
                    .args(["-window", "root", "-crop", &crop])
                    .arg(path)
                    .status()
                    .unwrap();
            }
            screen.close(&mut daw);
        }
    }
}
