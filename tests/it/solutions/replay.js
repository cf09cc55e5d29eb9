// Baekjoon 26361 in Node's other usual style, which opens standard input by its path.

const LINES = ["123", "456", "789", "147", "258", "369", "159", "357"];

/** @type {string[]} */
const moves = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(1);
const [xWon, oWon] = [0, 1].map((side) =>
  LINES.some((line) => [...line].every((cell) => moves.indexOf(cell) % 2 === side)),
);
const unwon = moves.length === 9 ? 5 : 1 + (moves.length % 2);
console.log(xWon ? 3 : oWon ? 4 : unwon);
process.exit();
