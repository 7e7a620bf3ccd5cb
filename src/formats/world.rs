//! The boards and object programs of ZZT and Super ZZT files.

/// The sizes, in bytes, that differ between the two games.
struct Layout {
    header: usize,
    name: usize,
    cells: usize,
    settings: usize,
    object: usize,
}

const ZZT: Layout = Layout { header: 512, name: 50, cells: 1500, settings: 86, object: 33 };
const SUPER_ZZT: Layout = Layout { header: 1024, name: 60, cells: 7680, settings: 28, object: 25 };

pub struct Board<'a> {
    pub name: &'a [u8],
    /// Only those with a program of their own.
    pub objects: Vec<Object<'a>>,
    /// The bytes left over at its end.
    unread: usize,
}

pub struct Object<'a> {
    pub cycle: i16,
    pub program: &'a [u8],
}

/// A board, or what is wrong with it.
pub type Parsed<'a> = Result<Board<'a>, &'static str>;

fn i16_at(bytes: &[u8], offset: usize) -> Option<i16> {
    Some(i16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// The boards of a world as far as the file goes, and how many it should have; or `None` if it is no world.
pub fn read_world(bytes: &[u8]) -> Option<(Vec<Parsed<'_>>, usize)> {
    let layout = match i16_at(bytes, 0)? {
        -1 => &ZZT,
        -2 => &SUPER_ZZT,
        _ => return None,
    };
    let count = usize::try_from(i16_at(bytes, 2)?).ok()? + 1;
    let mut rest = bytes.get(layout.header..).unwrap_or_default();
    Some(((0..count).map_while(|_| Some(read_board(take_board(&mut rest)?, layout))).collect(), count))
}

/// A `.brd` file, which does not say which game it is for.
pub fn read_board_file(mut bytes: &[u8]) -> Parsed<'_> {
    let board = take_board(&mut bytes).ok_or("the file is cut short")?;
    // One game's board can pass for the start of the other's, so the better fit wins.
    match (read_board(board, &ZZT), read_board(board, &SUPER_ZZT)) {
        (Ok(zzt), Ok(other)) if other.unread < zzt.unread => Ok(other),
        (Err(_), Ok(other)) => Ok(other),
        (zzt, _) => zzt,
    }
}

/// Whether a file with no ending is one whole board. Boards have no signature, so one of its two
/// lengths must be borne out: the file ends with the board, or the board with its last object.
pub fn is_board_file(bytes: &[u8]) -> bool {
    let mut rest = bytes;
    let ends_file = take_board(&mut rest).is_some() && rest.is_empty();
    read_board_file(bytes).is_ok_and(|board| ends_file || board.unread == 0)
}

fn take_board<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = i16_at(rest.split_off(..2)?, 0)? as u16;
    rest.split_off(..usize::from(size))
}

fn read_board<'a>(mut rest: &'a [u8], layout: &Layout) -> Parsed<'a> {
    let field = rest.split_off(..1 + layout.name).ok_or("it is too short")?;
    let name = &field[1..=usize::from(field[0]).min(layout.name)];

    let mut cells = 0;
    while cells < layout.cells {
        let count = rest.split_off(..3).ok_or("its tiles run past its end")?[0];
        cells += if count == 0 { 256 } else { usize::from(count) };
    }

    let settings = rest.split_off(..layout.settings + 2).ok_or("its settings run past its end")?;
    let last =
        i16_at(settings, layout.settings).filter(|&last| last >= -1).ok_or("its count of objects is negative")?;
    let mut objects = Vec::new();
    for _ in 0..=last {
        let object = rest.split_off(..layout.object).ok_or("its objects run past its end")?;
        if let (Some(cycle), Some(length @ 1..)) = (i16_at(object, 6), i16_at(object, 23)) {
            let program = rest.split_off(..length as usize).ok_or("a program runs past its end")?;
            objects.push(Object { cycle, program });
        }
    }
    Ok(Board { name, objects, unread: rest.len() })
}
