//! The table and the chart.

use std::{fs, io, path::Path, time::Duration};

use crate::{RECORDS, Timing};

/// The table stands between two of these lines.
const MARKER: &str = "<!-- cargo bench --bench process -->\n";

pub fn write(timings: &[Timing]) -> io::Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let (page, table) = (fs::read_to_string(docs.join("performance.md"))?, table(timings));
    let [before, _, after] = Vec::from_iter(page.split(MARKER))[..] else {
        return Err(io::Error::other("docs/performance.md has lost its markers"));
    };
    println!("{table}");
    fs::write(docs.join("performance.md"), [before, &table, after].join(MARKER))?;
    fs::write(docs.join("performance.svg"), chart(timings))
}

fn table(timings: &[Timing]) -> String {
    let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find_map(|line| line.strip_prefix("model name\t: "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let vectors = tictable::batch::Vectors::default();
    let mut table = format!(
        "Measured on {}, {cores} cores, {vectors}.\n\n\
         | Command | Input | Plain Rust | One thread | tictable | Bare copy | Faster than plain | Time of a copy |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|\n",
        model.unwrap_or(std::env::consts::ARCH),
    );
    for &Timing { command, input_bytes, plain, one_thread, all_threads, copy } in timings {
        let times =
            [plain, one_thread, all_threads, copy].map(|time| format!("{} ms", time.as_millis()));
        let (gain, cost) =
            (plain.div_duration_f64(all_threads), all_threads.div_duration_f64(copy));
        let (megabytes, times) = (input_bytes / 1_000_000, times.join(" | "));
        table += &format!("| `{command}` | {megabytes} MB | {times} | {gain:.0}× | {cost:.2}× |\n");
    }
    table
}

fn chart(timings: &[Timing]) -> String {
    let rate = |time: Duration| RECORDS as f64 / time.as_secs_f64() / 1e6;
    let fastest = timings.iter().map(|t| rate(t.copy.min(t.all_threads))).fold(0.0, f64::max);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='12' y='24' font-weight='bold'>Million records a second, file to file</text>\n",
        44 + 76 * timings.len(),
    );
    for (row, timing) in timings.iter().enumerate() {
        let top = 44 + 76 * row;
        svg += &format!("<text x='12' y='{}'>{}</text>\n", top + 34, timing.command);
        let bars = [
            ("plain Rust", timing.plain, "#a84a00"),
            ("tictable", timing.all_threads, "#0b62b3"),
            ("bare copy", timing.copy, "#9da7b3"),
        ];
        for (index, (name, time, colour)) in bars.into_iter().enumerate() {
            let (y, rate) = (top + 20 * index, rate(time));
            let width = (460.0 * rate / fastest).round();
            svg += &format!("<rect x='120' y='{y}' width='{width}' height='17' fill='{colour}'/>");
            svg += &format!("<text x='{}' y='{}'>{rate:.0} {name}</text>\n", width + 126.0, y + 13);
        }
    }
    svg + "</svg>\n"
}
