// The browser's half of bridge.py.

const KEYS = {
  PageDown: "lesson-next", ArrowRight: "lesson-next",
  PageUp: "lesson-back", ArrowLeft: "lesson-back",
  b: "lesson-answer", ".": "lesson-answer",
  Escape: "close-working",
}
const TAKES_KEYS = "input:not([type=checkbox]), textarea, [role=slider], [role=listbox]"

// Streamlit makes a history entry of every new query, which would leave Back stuck on one page.
history.pushState = function (state, title, address) {
  const isSamePage = new URL(address, location.href).pathname === location.pathname
  History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, address)
}

function screen(known) {
  const sidebar = document.querySelector("[data-testid=stSidebar]")
  const open = sidebar?.dataset.collapsed === "false"
  return [innerWidth, innerHeight, sidebar ? (open ? sidebar.offsetWidth : 0) : known.sidebar]
}

function copy(text) {
  // The clipboard API is missing on a class's plain-HTTP server.
  const box = document.body.appendChild(document.createElement("textarea"))
  box.value = text
  box.select()
  document.execCommand("copy")
  box.remove()
}

async function saveImage({ image, name, about }) {
  const chart = document.querySelector(`.st-key-exhibit-${name} .js-plotly-plot`)
  const { width, height } = chart._fullLayout
  // In the page's full text colour, and in a font that every slide program has.
  const font = { color: getComputedStyle(chart).color, family: "Arial, Helvetica, sans-serif" }
  const template = { layout: { font, paper_bgcolor: chart._fullLayout.paper_bgcolor } }
  const figure = structuredClone({ data: chart.data, layout: { ...chart.layout, template } })
  let href = await Plotly.toImage(figure, { format: image, width, height, scale: image === "png" ? 4 : 1 })
  if (image === "svg") {
    const svg = new DOMParser().parseFromString(decodeURIComponent(href.split(",")[1]), "image/svg+xml")
    svg.documentElement.appendChild(svg.createElementNS(svg.documentElement.namespaceURI, "desc")).textContent = about
    href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }))
  }
  Object.assign(document.createElement("a"), { href, download: `${name}.${image}` }).click()
}

export default function ({ data, setTriggerValue }) {
  window.pmilabListening?.abort()
  const listening = (window.pmilabListening = new AbortController())
  const on = (type, handle) => document.addEventListener(type, handle, { capture: true, signal: listening.signal })
  window.pmilabPick = (json) => json && setTriggerValue("pick", JSON.parse(json))

  on("click", ({ target }) => {
    window.pmilabPick(target.closest("[data-pick]")?.dataset.pick)
    if (target.closest("[data-image]")) saveImage(target.closest("[data-image]").dataset)
    if (target.closest(".st-key-popover-link button")) copy(location.href)
  })
  on("pointerover", ({ target }) => {
    const chart = target.closest(".js-plotly-plot")
    if (chart?.on && !chart._ev.listenerCount("plotly_click"))
      chart.on("plotly_click", ({ points }) => window.pmilabPick(points[0].customdata))
  })
  on("keydown", (event) => {
    if (event.key === "Enter" && event.target.dataset?.pick) event.target.click()
    const isTyping = event.target.closest(TAKES_KEYS) && !event.key.startsWith("Page")
    const button = document.querySelector(`.st-key-${KEYS[event.key]} button`)
    if (!button || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    if (event.key !== "Escape") event.stopPropagation()
    button.click()
  })

  let sent = [data.width, data.height, data.sidebar]
  let before = screen(data)
  const watch = setInterval(() => {
    const now = screen(data)
    const isSettled = `${now}` === `${before}`
    if (isSettled && now.some((size, n) => Math.abs(size - sent[n]) > 8)) setTriggerValue("screen", (sent = now))
    before = now
  }, 250)
  listening.signal.addEventListener("abort", () => clearInterval(watch))
}
