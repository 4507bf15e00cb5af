/** What a spreadsheet would run, and what database tools write for no value, behind any number of apostrophes. */
const NOT_PLAIN_TEXT = /^'*(?:[=+\-@＝＋－＠\t\r]|(?:NULL|\\N)$)/;

/** An apostrophe keeps a cell text. Counting those that are there already makes it reversible. */
export function toCell(text: string): string {
  return NOT_PLAIN_TEXT.test(text) ? `'${text}` : text;
}

export function fromCell(cell: string): string {
  if (cell === 'NULL' || cell === '\\N') return '';
  return cell.startsWith("'") && NOT_PLAIN_TEXT.test(cell) ? cell.slice(1) : cell;
}
