// A pasted board that is drawn on several lines, with coordinates, rules, spacers or a frame.
//
// The lines come in, and the fields of the rows go out. `show/paste/drawing.rs` explains each step.

import { Fault } from "../notation.js";
import { fieldsOf, joinCells } from "./line.js";

/** @import { Fields } from "./line.js" */

export const NOT_THREE_ROWS = "The cells are not three rows of three. Write a dot for each empty one.";
const UNCLEAR_COLUMNS = "It is not clear which column each mark is in. Write a dot for each empty cell.";

/** The ways to name three rows or columns, in lower case. */
const COORDINATES = ["012", "123", "abc", "210", "321", "cba"];
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

/** @type {(text: string) => string} If three rows have labels, those rows alone and without their labels. */
export function withoutCoordinates(text) {
  const written = text.split("\n").filter((line) => ALPHANUMERIC.test(line));
  const rows = written.filter((line) => !isHeading(line));
  const labels = rows.map((row) => /^ *(\w)([ \t,:|]|$)/.exec(row)?.[1].toLowerCase());
  const isLabelled = labels.every(Boolean) && COORDINATES.includes(labels.join(""));
  if (!isLabelled) return text;
  const heading = written.find(isHeading) ?? "";
  return rows.map((row) => withoutLabel(row, heading)).join("\n");
}

/** @type {(line: string) => boolean} */
const isHeading = (line) => COORDINATES.includes(line.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase());

/** @type {(row: string, heading: string) => string} The cells, as a line that needs no heading to be read. */
function withoutLabel(row, heading) {
  const labelColumn = row.search(/[^ ]/);
  const cells = row.slice(labelColumn + 1).replace(/^[ \t,:]/, "");

  // In `1 | X | O |` the first bar sets off the label, and the last cell is empty.
  if (/^(\|[^|]*){3}$/.test(cells)) return `${cells}|`;
  const hasDividers = /[|,\t[]/.test(cells);
  const lacksCells = cells.replaceAll(" ", "").length < 3;
  if (hasDividers || !lacksCells) return cells;
  return cellsUnderHeading(row, labelColumn, heading) ?? cells;
}

/** @type {(row: string, labelColumn: number, heading: string) => string | undefined} If the heading is in line. */
function cellsUnderHeading(row, labelColumn, heading) {
  const columns = [...heading.matchAll(/[a-z\d]/gi)].map((name) => name.index);
  // A paste often loses the spaces before its first line, which moves the heading to the left.
  if (columns.length === 0 || columns[0] <= labelColumn) return;
  const cells = [".", ".", "."];
  for (const { column, symbol } of symbolsOf(row).slice(1)) {
    if (!columns.includes(column)) return;
    cells[columns.indexOf(column)] = symbol;
  }
  return cells.join("");
}

/** @type {(lines: string[]) => boolean} Whether they are several, and have their cells set apart. */
export const isGrid = (lines) => lines.length > 1 && lines.some((line) => fieldsOf(line).length > 1);

/** @type {(gridLines: string[]) => Fields[]} */
export function gridRows(gridLines) {
  const lines = rowLines(gridLines);
  const framed = framedRows(lines);
  if (framed) return framed;
  const rows = withoutMargins(lines.map(rowFields));
  // In `⇥X   O`, the tab is an indentation and no delimiter, so a cell is missing.
  if (rows.flat().some((field) => field.includes(" "))) throw new Fault(UNCLEAR_COLUMNS);
  // A lone `_X_|___|___` is not a whole board, but a row whose fellows looked like rules.
  if (rows.length <= 1) throw new Fault(NOT_THREE_ROWS);
  return rows;
}

/** @type {(lines: string[]) => string[]} The lines that are rows, and neither rules nor spacers. */
function rowLines(lines) {
  const hasBars = lines.some((line) => line.includes("|"));
  /** @type {string[][]} */
  const betweenRules = [[]];
  for (const line of lines) {
    const lacksBars = hasBars && !line.includes("|");
    // `-|-|-` has no strokes, and is a row of empty cells.
    const isDrawnAsRule = lacksBars || /--|__|[=+:─━═]/.test(line);
    if (isDrawnAsRule && !ALPHANUMERIC.test(line)) betweenRules.push([]);
    else betweenRules[betweenRules.length - 1].push(line);
  }
  const bands = betweenRules.filter((band) => band.length > 0);
  if (bands.length !== 3) return bands.flat();
  // A spacer looks just like an empty row. So each band is one row, which is empty if it has only spacers.
  return bands.flatMap((band) => {
    const written = band.filter((line) => /[^|\s]/.test(line));
    return written.length === 0 ? [band[0]] : written;
  });
}

/** @type {(row: string) => Fields} Leaves out the empty field that a comma after the last cell makes. */
function rowFields(row) {
  const fields = fieldsOf(row);
  const endsWithComma = /[,;]$/.test(row.trimEnd());
  // In `,X,O,` the extra field may as well be the first.
  const hasExtraField = [2, 4].includes(fields.length) && fields[0] !== "";
  return endsWithComma && hasExtraField ? fields.slice(0, -1) : fields;
}

/** @type {(rows: Fields[]) => Fields[]} Drops the blank fields outside a frame, which may have only one side. */
function withoutMargins(rows) {
  const blankLeft = rows.every((row) => row[0] === "");
  const blankRight = rows.every((row) => row.at(-1) === "");
  const start = blankLeft ? 1 : 0;
  const width = start + 3 + (blankRight ? 1 : 0);
  const hasThreeCells = rows.every((row) => row.length === width);
  return hasThreeCells ? rows.map((row) => row.slice(start, start + 3)) : rows;
}

/** @type {(lines: string[]) => Fields[] | undefined} If there is a frame, and no bar between cells: `| X   O |`. */
function framedRows(lines) {
  const hasTwoBars = lines.every((line) => /^\|[^|]*\|$/.test(line.trim()));
  if (lines.length !== 3 || !hasTwoBars) return;
  const insides = lines.map((line) => line.trim().slice(1, -1));
  const width = insides[0].length;
  const isStraight = insides.every((inside) => inside.length === width);

  if (insides.every((inside) => joinCells(fieldsOf(inside.trim()), 1))) {
    const hasRoomForRow = isStraight && width >= 3;
    if (!hasRoomForRow || insides.every(isCentred)) return;
    // Marks off centre show a frame, unless there is room to the left of it for another cell.
    const margin = Math.max(...lines.map((line) => line.indexOf("|")));
    const isWideFrame = width >= 7 && margin + 1 < width;
    if (margin > 0 && !isWideFrame) throw new Fault(UNCLEAR_COLUMNS);
  }

  return insides.map((inside) => {
    const fields = fieldsOf(inside.trim());
    if (joinCells(fields, 3)) return fields;
    const cells = isStraight ? cellsByPlace(inside) : undefined;
    if (!cells) throw new Fault(UNCLEAR_COLUMNS);
    return [cells];
  });
}

/** @type {(inside: string) => boolean} Whether it has as much white space on its left as on its right. */
const isCentred = (inside) => inside.trimStart().length === inside.trimEnd().length;

/** @type {(inside: string) => string | undefined} A mark is left of the frame's centre, on it or right of it. */
function cellsByPlace(inside) {
  const centre = (inside.length - 1) / 2;
  // In a wide frame, a mark right beside the centre shows that the padding is uneven.
  const gap = inside.length > 5 ? 2 : 1;
  const cells = ["", "", ""];
  for (const { column, symbol } of symbolsOf(inside)) {
    const offset = column - centre;
    const isBesideCentre = offset !== 0 && Math.abs(offset) < gap;
    if (!Number.isInteger(centre) || isBesideCentre) return;
    const index = 1 + Math.sign(offset);
    if (cells[index]) return;
    cells[index] = symbol;
  }
  return cells.map((cell) => cell || ".").join("");
}

/** @type {(line: string) => {column: number, symbol: string}[]} Each character but for the spaces. */
const symbolsOf = (line) => [...line].map((symbol, column) => ({ column, symbol })).filter(({ symbol }) => symbol !== " ");
