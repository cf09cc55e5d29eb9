//! What the tool is timed against.

use std::io::{self, BufRead, BufWriter, Read, Write};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A careful contestant's solution: buffered lines and the rules. It trusts its input.
pub fn plain(command: &str) -> io::Result<()> {
    let (mut input, mut out) =
        (io::stdin().lock(), BufWriter::with_capacity(1 << 16, io::stdout().lock()));
    let mut text = Vec::new();
    while input.read_until(b'\n', &mut text)? > 0 {
        let more_lines = match command {
            "teams" => 2,
            "replay" => text[0] - b'0',
            _ => 0,
        };
        for _ in 0..more_lines {
            input.read_until(b'\n', &mut text)?;
        }
        match command {
            "validate" => out.write_all(validate(&text))?,
            "teams" => out.write_all(&teams(&text))?,
            "replay" => out.write_all(&replay(&text[2..]))?,
            _ => out.write_all(&replay(&text))?,
        }
        text.clear();
    }
    out.flush()
}

fn has_won(board: &[u8], mark: u8) -> bool {
    LINES.iter().any(|line| line.iter().all(|&at| board[at] == mark))
}

fn validate(board: &[u8]) -> &'static [u8] {
    let [x, o] = b"XO".map(|mark| board.iter().filter(|&&cell| cell == mark).count());
    let is_final = match (has_won(board, b'X'), has_won(board, b'O')) {
        (true, false) => x == o + 1,
        (false, true) => x == o,
        (false, false) => (x, o) == (5, 4),
        (true, true) => false,
    };
    if is_final { b"valid\n" } else { b"invalid\n" }
}

fn replay(moves: &[u8]) -> [u8; 2] {
    let (mut board, mut ply) = ([b'.'; 9], 0);
    for digit in moves.iter().filter(|byte| byte.is_ascii_digit()) {
        board[usize::from(digit - b'1')] = b"XO"[ply % 2];
        ply += 1;
    }
    let answer = match ply {
        _ if has_won(&board, b'X') => b'3',
        _ if has_won(&board, b'O') => b'4',
        9 => b'5',
        _ => b"12"[ply % 2],
    };
    [answer, b'\n']
}

fn teams(rows: &[u8]) -> [u8; 4] {
    let sets =
        LINES.map(|line| line.iter().fold(0u32, |set, at| set | 1 << (rows[at + at / 3] - b'A')));
    let count = |size| {
        (0..8).filter(|&i| sets[i].count_ones() == size && !sets[..i].contains(&sets[i])).count()
    };
    [b'0' + count(1) as u8, b'\n', b'0' + count(2) as u8, b'\n']
}

/// Reads the input and writes as many bytes as its answers take, and does nothing else.
pub fn copy(bytes_in: usize, bytes_out: usize) -> io::Result<()> {
    const BLOCK: usize = 128 * 1024;
    let mut space = vec![b'\n'; BLOCK + 4096];
    // Some CPUs copy far more slowly into a buffer that is just off a page boundary.
    let start = space.as_ptr().align_offset(4096);
    let (block, answers) = (&mut space[start..][..BLOCK], vec![b'\n'; BLOCK]);
    while let read @ 1.. = io::stdin().read(block)? {
        io::stdout().write_all(&answers[..read * bytes_out / bytes_in])?;
    }
    Ok(())
}
