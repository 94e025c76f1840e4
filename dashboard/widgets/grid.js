// The browser's half of grid.py. Cells are changed in place, so that typing goes on while the page is redrawn.

function add(parent, name, properties) {
  return parent.appendChild(Object.assign(document.createElement(name), properties))
}

// With words along its top and its left side, a pasted block is a table of its own, wherever it lands.
function isWholeTable(block) {
  const isWord = (cell) => /\p{L}/u.test(cell)
  return block.length > 1 && block[1].length > 1 && isWord(block[0].at(-1)) && block.slice(1).every((row) => isWord(row[0]))
}

function squared([top, ...rows]) {
  const contexts = top.length < rows[0].length ? top : top.slice(1)
  return [["", ...contexts], ...rows.map((row) => ["", ...contexts].map((_, c) => row[c] ?? ""))]
}

function draw(host, cells, most, send) {
  const read = () => [...host.querySelectorAll("tr")]
    .map((row) => [...row.querySelectorAll("input")].map((box) => box.value))
    .filter((row) => row.length)
  const reshape = (change) => () => {
    const changed = change(read()).slice(0, most[0]).map((row) => row.slice(0, most[1]))
    draw(host, changed, most, send)
    send(changed)
  }
  const button = (parent, textContent, title, change) =>
    add(parent, "button", { textContent, title, ariaLabel: title, tabIndex: textContent === "×" ? -1 : 0, onclick: reshape(change) })
  const fresh = (stem, taken) => { for (let n = taken.length; ; n++) if (!taken.includes(stem + n)) return stem + n }

  host.replaceChildren()
  const table = add(add(host, "div", { className: "table" }), "table")
  cells.forEach((row, r) => {
    const line = add(table, "tr")
    row.forEach((value, c) => {
      const cell = add(line, r && c ? "td" : "th")
      const box = add(cell, "input", { value, size: 1, disabled: !r && !c, ariaLabel: `row ${r}, column ${c}` })
      box.onchange = () => send(read())
      box.onfocus = () => box.select()
      box.onpaste = (event) => {
        const block = event.clipboardData.getData("text").replace(/[\r\n]+$/, "").split(/\r\n?|\n/).map((text) => text.split("\t"))
        if (block.flat().length < 2) return
        event.preventDefault()
        if (isWholeTable(block)) return reshape(() => squared(block))()
        reshape((old) => Array.from({ length: Math.max(old.length, r + block.length) }, (_, y) =>
          Array.from({ length: Math.max(old[0].length, c + block[0].length) }, (_, x) => block[y - r]?.[x - c] ?? old[y]?.[x] ?? "")))()
      }
      if (r && !c && cells.length > 3) button(cell, "×", "Remove this row", (old) => old.toSpliced(r, 1))
      if (c && !r && row.length > 3) button(cell, "×", "Remove this column", (old) => old.map((each) => each.toSpliced(c, 1)))
    })
  })
  const actions = add(host, "div", { className: "grid-actions" })
  if (cells.length < most[0])
    button(actions, "+ word", "Add a row", (old) => [...old, old[0].map((_, c) => (c ? "1" : fresh("word", old.map((row) => row[0]))))])
  if (cells[0].length < most[1])
    button(actions, "+ context", "Add a column", (old) => old.map((row, r) => [...row, r ? "1" : fresh("context", row)]))
}

export default function ({ data, parentElement, setTriggerValue }) {
  const host = parentElement.querySelector(".grid") ?? add(parentElement, "div", { className: "grid" })
  const arrived = JSON.stringify(data.cells)
  host.send = (cells) => {
    host.sent.push(JSON.stringify(cells))
    setTriggerValue("cells", cells)
  }
  if (arrived !== host.shown) {
    host.shown = arrived
    // The server's echo of what was typed must not undo what has been typed since.
    const echo = host.sent?.indexOf(arrived) ?? -1
    host.sent = echo < 0 ? [] : host.sent.slice(echo + 1)
    if (echo < 0) draw(host, data.cells, data.most, (cells) => host.send(cells))
  }
  for (const cell of host.querySelectorAll("td")) {
    cell.dataset.aside = data.asides[cell.parentElement.rowIndex - 1]?.[cell.cellIndex - 1] ?? ""
    cell.style.setProperty("--digits", cell.firstChild.value.length)
  }
}
