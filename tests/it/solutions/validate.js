// Baekjoon 7682 in Node's usual style. It exits before a pipe could take all of its output.

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/** @type {(board: string) => boolean} */
const isFinal = (board) => {
  const [x, o] = ["X", "O"].map((mark) => board.split(mark).length - 1);
  const [xWon, oWon] = ["X", "O"].map((mark) =>
    LINES.some((line) => [...line].every((cell) => board[Number(cell)] === mark)),
  );
  if (xWon) return !oWon && x === o + 1;
  return oWon ? x === o : x === 5 && o === 4;
};

/** @type {string[]} */
const answers = [];
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    if (line !== "end") answers.push(isFinal(line) ? "valid" : "invalid");
  })
  .on("close", () => {
    console.log(answers.join("\n"));
    process.exit();
  });
