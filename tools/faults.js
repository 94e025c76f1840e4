// Errors and labels that overlap or are clipped; in presenter mode also small type and scrolling.
() => {
  const faults = []
  const all = (selector, root = document) => [...root.querySelectorAll(selector)]
  const box = (element) => element.getBoundingClientRect()
  if (all("[data-testid=stException], .katex-error").length) faults.push("an error is shown")

  for (const chart of all(".js-plotly-plot")) {
    const texts = all(".textpoint text, .legendtext, .xtick text, .ytick text, .xtitle, .ytitle", chart)
      .filter((text) => text.textContent.trim())
    // A text's box is higher than its letters.
    const boxes = texts.map(box).map((b) => ({ left: b.left, right: b.right, top: b.top + 3, bottom: b.bottom - 3 }))
    boxes.forEach((a, n) => {
      // A point's label is cut off at the edge of the plot, unless its trace lifts that.
      const isCut = texts[n].closest(".textpoint") && texts[n].closest("[clip-path]")
      const frame = box(isCut ? texts[n].closest("svg").querySelector(".nsewdrag") : chart)
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1)
        faults.push(`clipped: ${texts[n].textContent}`)
      boxes.slice(0, n).forEach((b, m) => {
        if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1)
          faults.push(`overlap: ${texts[m].textContent} / ${texts[n].textContent}`)
      })
    })
  }

  if (!new URLSearchParams(location.search).has("present")) return faults
  const walker = document.createTreeWalker(document.querySelector("[data-testid=stMain]"), NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement
    const isIndex = holder.closest(".msupsub, .op-limits, .katex-mathml, sub, sup, tspan[dy]")
    const size = parseFloat(getComputedStyle(holder).fontSize)
    if (walker.currentNode.data.replace(/[\s\u200b]/g, "") && holder.checkVisibility({ opacityProperty: true }) && !isIndex && size < 18)
      faults.push(`${size} px: ${walker.currentNode.data.slice(0, 30)}`)
  }
  const floor = Math.min(innerHeight, ...all(".st-key-lesson").map((bar) => box(bar).top))
  const lowest = Math.max(...all(".st-key-page [data-testid=stElementContainer]").map((element) => box(element).bottom))
  if (lowest > floor + 2) faults.push(`${Math.round(lowest - floor)} px too tall`)
  for (const formula of all(".katex-display"))
    if (formula.scrollWidth > formula.clientWidth + 4) faults.push("a formula is too wide")
  return [...new Set(faults)]
}
