// The browser's half of bridge.py.

const KEYS = {
  PageDown: "lesson-next", ArrowRight: "lesson-next",
  PageUp: "lesson-back", ArrowLeft: "lesson-back",
  b: "lesson-answer", ".": "lesson-answer",
  Escape: "close-working",
}
const SENDING_MS = 100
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

async function asSvg(chart, title, about) {
  const { width, height, font: { size } } = chart.layout
  const paper_bgcolor = getComputedStyle(chart.closest("[data-testid=stApp]")).backgroundColor
  // In the page's full text colour, and in a font that every slide program has.
  const font = { size, color: getComputedStyle(chart).color, family: "Arial, Helvetica, sans-serif" }
  const figure = structuredClone({ data: chart.data, layout: { ...chart.layout, template: {}, font, paper_bgcolor } })
  const drawn = await Plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true })
  const svg = new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement
  const set = (element, attributes) => Object.entries(attributes).forEach((pair) => element.setAttribute(...pair))
  const add = (name, textContent, attributes = {}) =>
    set(Object.assign(svg.appendChild(document.createElementNS(svg.namespaceURI, name)), { textContent }), attributes)
  const lines = title.split("\n").filter(Boolean)
  const top = Math.round(1.5 * size * lines.length)
  set(svg, { height: height + top, viewBox: `0 ${-top} ${width} ${height + top}` })
  add("rect", "", { y: -top, width, height: top, fill: paper_bgcolor })
  lines.forEach((line, n) =>
    add("text", line, { x: 4, y: size * (1.5 * n + 1.1) - top, fill: font.color, "font-family": font.family, "font-size": size }))
  add("desc", about)
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" })
}

async function asPng(svg) {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await picture.decode()
  const canvas = new OffscreenCanvas(4 * picture.width, 4 * picture.height)
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

async function saveImage({ image, name, about }) {
  const exhibit = document.querySelector(`.st-key-exhibit-${name}`)
  const svg = await asSvg(exhibit.querySelector(".js-plotly-plot"), exhibit.querySelector(".heading")?.innerText ?? "", about)
  const href = URL.createObjectURL(image === "svg" ? svg : await asPng(svg))
  Object.assign(document.createElement("a"), { href, download: `${name}.${image}` }).click()
}

export default function ({ data, setTriggerValue }) {
  window.pmilabListening?.abort()
  const listening = (window.pmilabListening = new AbortController())
  const on = (type, handle) => document.addEventListener(type, handle, { capture: true, signal: listening.signal })
  window.pmilabPick = (json) => json && setTriggerValue("pick", JSON.parse(json))

  // What was typed is sent on leaving its box, and is dropped if the page changes at the same moment.
  on("focusout", ({ target }) => target.matches("input, textarea") && (window.pmilabLeftBox = performance.now()))
  on("click", (event) => {
    const link = event.target.closest("[data-testid=stHeader] a[href]")
    if (!link || !(performance.now() - window.pmilabLeftBox < SENDING_MS)) return
    event.preventDefault()
    event.stopPropagation()
    setTimeout(() => link.click(), SENDING_MS + 10)
  })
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

  // What the address does not hold lives with this tab's connection, so a reload would lose it.
  if (data.hasOwnWork) addEventListener("beforeunload", (event) => event.preventDefault(), { signal: listening.signal })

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
