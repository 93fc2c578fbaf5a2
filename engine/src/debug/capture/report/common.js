
// What the report and the page of `shortfuse compare` share. All that comes from the game is set as text, never as HTML.

const find = selector => document.querySelector(selector);
const data = JSON.parse(find("#data").textContent);

const fixed = (value, digits = 2) => value == null ? "–" : value.toFixed(digits);
const asMs = microseconds => microseconds == null ? "–" : fixed(microseconds / 1000);
const grouped = value => Math.round(value).toLocaleString("en");
const megabytes = bytes => `${fixed(bytes / 1e6, 1)} MB`;

function add(parent, tag, text = "", style = {}) {
  const element = document.createElement(tag);
  element.textContent = text;
  Object.assign(element.style, style);
  return parent.appendChild(element);
}

// A heading that starts with ">" is of a column of numbers.
function fillTable(selector, headings, rows) {
  const table = find(selector);
  table.replaceChildren();
  for (const cells of [headings, ...rows]) {
    const row = add(table, "tr");
    for (const [index, cell] of cells.entries()) {
      const element = add(row, cells == headings ? "th" : "td");
      element.append(cells == headings ? cell.replace(/^>/, "") : cell);
      element.classList.toggle("number", headings[index].startsWith(">"));
    }
  }
}
