
// The frames as bars, with events and counters under them.

const canvas = find("#timeline");
const BAR_COUNT = lanes.whole.length;
const MIN_BARS = Math.min(20, BAR_COUNT);
// In CSS pixels.
const PLOT = { top: 8, height: 190, axis: 20, events: 22, counter: 32 };
const COUNTER_NAMES = ["sprites", "draw calls", "pixels shaded", "bytes uploaded", ...lanes.counterNames.map(name => names[name])];
const EVENT_COLORS = { "load": "#ffe15a", "atlas growth": "#fca32b", "shader build": "#b48cff", "save": "#9ad552", "screen": "#62cbe8" };
const view = { first: 0, count: BAR_COUNT };

const xOf = bar => (bar - view.first) / view.count * canvas.clientWidth;
const barAt = x => view.first + x / canvas.clientWidth * view.count;
const isStartup = bar => lanes.frame[bar] < summary.startup.frames;

function setView(first, count) {
  view.count = Math.min(Math.max(count, MIN_BARS), BAR_COUNT);
  view.first = Math.min(Math.max(first, 0), BAR_COUNT - view.count);
  drawTimeline();
}

function zoom(times, bar) {
  const count = Math.max(view.count / times, MIN_BARS);
  setView(bar - (bar - view.first) * count / view.count, count);
}

function bringIntoView(bar) {
  if (bar < view.first || bar + 1 > view.first + view.count) setView(bar - view.count / 2, view.count);
}

function slowestBar(from, to) {
  let slowest = Math.min(Math.max(Math.floor(from), 0), BAR_COUNT - 1);
  for (let bar = slowest + 1; bar < to && bar < BAR_COUNT; bar++) {
    if (lanes.whole[bar] > lanes.whole[slowest]) slowest = bar;
  }
  return slowest;
}

// Where bars are narrower than a pixel, each column shows the slowest of its own.
function columns() {
  const step = Math.max(1, Math.ceil(view.count / canvas.clientWidth));
  const shown = [];
  for (let first = Math.floor(view.first / step) * step; first < view.first + view.count; first += step) {
    const left = Math.round(xOf(first));
    const room = Math.round(xOf(first + step)) - left;
    shown.push({ first, step, bar: slowestBar(first, first + step), left, width: room > 4 ? room - 1 : room });
  }
  return shown;
}

function label(pen, text, x, y, color = COLORS.text) {
  pen.fillStyle = "#241d33d0";
  pen.fillRect(x - 2, y - 1, pen.measureText(text).width + 4, 14);
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}

function drawBars(pen, shown) {
  // Start-up would flatten all that comes after it.
  const tallest = Math.max(1, ...shown.filter(({ bar }) => !isStartup(bar)).map(({ bar }) => lanes.whole[bar]));
  const yOf = time => PLOT.top + PLOT.height * (1 - Math.min(time / tallest, 1));
  for (const { bar, left, width } of shown) {
    const fill = (color, from, to) => {
      pen.fillStyle = color;
      pen.fillRect(left, yOf(to), width, yOf(from) - yOf(to));
    };
    pen.globalAlpha = isStartup(bar) ? 0.35 : 1;
    fill(COLORS.outside, 0, lanes.whole[bar]);
    let stacked = 0;
    for (const [phase, lane] of lanes.phases.entries()) {
      fill(PHASE_COLORS[phase], stacked, stacked + lane[bar]);
      stacked += lane[bar];
    }
    pen.fillStyle = COLORS.gpu;
    if (lanes.gpu[bar]) pen.fillRect(left, yOf(lanes.gpu[bar]) - 1, width, 2);
  }
  pen.globalAlpha = 1;
  const budget = summary.verdict.budget_ms;
  if (budget * 1000 < tallest) {
    pen.fillStyle = COLORS.budget;
    pen.fillRect(0, Math.round(yOf(budget * 1000)), canvas.clientWidth, 1);
    label(pen, `budget ${fixed(budget, 1)}`, canvas.clientWidth - 84, Math.max(yOf(budget * 1000) - 15, 2), COLORS.budget);
  }
  label(pen, `${asMs(tallest)} ms`, 6, PLOT.top);
  if (isStartup(Math.floor(view.first))) label(pen, "← start-up", Math.max(xOf(barOf(summary.startup.frames)), 0) + 4, PLOT.top + 18);
}

function drawAxis(pen, top) {
  for (let x = 4; x < canvas.clientWidth - 70; x += 130) {
    label(pen, `tick ${lanes.tick[Math.floor(barAt(x))]}`, x, top + 4);
  }
}

function drawEvents(pen, top) {
  let freeFrom = 0;
  const shown = lanes.events.filter(([bar]) => bar + 1 > view.first && bar < view.first + view.count);
  const colorOf = name => EVENT_COLORS[names[name].split(":")[0]];
  for (const [bar, name] of shown) {
    pen.fillStyle = colorOf(name);
    pen.fillRect(xOf(bar + 0.5) - 1, top, 2, 7);
    const width = pen.measureText(names[name]).width;
    const x = Math.min(xOf(bar + 0.5), canvas.clientWidth - width);
    if (x >= freeFrom) {
      pen.fillText(names[name], x, top + 8);
      freeFrom = x + width + 8;
    }
  }
}

function counterAt(points, bar, bars = 1) {
  const first = Math.floor(bar * lanes.framesABar / lanes.framesAPoint);
  const end = Math.ceil((bar + bars) * lanes.framesABar / lanes.framesAPoint);
  return Math.max(...points.slice(first, end).filter(value => value != null));
}

const counterText = value => value.toLocaleString("en", { maximumSignificantDigits: 4 });

function drawCounter(pen, shown, points, name, top) {
  const values = shown.map(({ first, step }) => counterAt(points, first, step));
  const highest = Math.max(0, ...values.filter((_, index) => !isStartup(shown[index].first)));
  const lowest = Math.min(0, ...values.filter(Number.isFinite));
  pen.fillStyle = "#46557d";
  for (const [index, { left, width }] of shown.entries()) {
    const height = (PLOT.counter - 6) * Math.min((values[index] - lowest) / (highest - lowest), 1);
    pen.fillRect(left, top + PLOT.counter - height, width, height);
  }
  label(pen, `${name}, up to ${counterText(highest)}`, 6, top + 6);
}

function drawTimeline() {
  if (BAR_COUNT == 0) return;
  const eventsTop = PLOT.top + PLOT.height + PLOT.axis;
  const countersTop = eventsTop + PLOT.events;
  const height = countersTop + lanes.counters.length * PLOT.counter + 4;
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "top" });

  const shown = columns();
  const open = barOf(openFrame);
  pen.fillStyle = "#ffffff28";
  pen.fillRect(xOf(open) - 3, 0, xOf(open + 1) - xOf(open) + 6, height);
  drawBars(pen, shown);
  drawAxis(pen, PLOT.top + PLOT.height);
  drawEvents(pen, eventsTop);
  for (const [index, points] of lanes.counters.entries()) {
    drawCounter(pen, shown, points, COUNTER_NAMES[index], countersTop + index * PLOT.counter);
  }
}

// A thin spike is hard to hit, so the slowest bar near the pointer counts.
function barNear(x) {
  const reach = view.count > canvas.clientWidth / 6 ? 3 : 0;
  return slowestBar(barAt(x - reach), barAt(x + reach));
}

function describeBar(bar) {
  const events = lanes.events.filter(([at]) => at == bar).map(([, name]) => names[name]);
  const counters = lanes.counters.map((points, index) => [COUNTER_NAMES[index], counterAt(points, bar)]);
  find("#pointed").textContent = [
    `Frame ${lanes.frame[bar]}, tick ${lanes.tick[bar]}: ${asMs(lanes.whole[bar])} ms`,
    ...counters.filter(([, value]) => Number.isFinite(value)).map(([name, value]) => `${name} ${counterText(value)}`),
    ...events.slice(0, 6),
  ].join(" · ");
}

function listenToTimeline() {
  let drag;
  canvas.onpointerdown = event => {
    drag = { x: event.offsetX, first: view.first, hasMoved: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = event => {
    if (drag && (drag.hasMoved ||= Math.abs(event.offsetX - drag.x) > 4)) {
      setView(drag.first - (event.offsetX - drag.x) / canvas.clientWidth * view.count, view.count);
    }
    describeBar(barNear(event.offsetX));
  };
  canvas.onpointerup = event => {
    if (drag && !drag.hasMoved) showFrame(lanes.frame[barNear(event.offsetX)]);
    drag = undefined;
  };
  canvas.onpointercancel = () => drag = undefined;
  canvas.onwheel = event => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.4 : 1 / 1.4, barAt(event.offsetX));
  };
  canvas.onkeydown = event => {
    const bar = barOf(openFrame) + { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (bar >= 0 && bar < BAR_COUNT) {
      bringIntoView(bar);
      showFrame(lanes.frame[bar]);
    }
  };
  const zoomOnOpenFrame = times => setView(barOf(openFrame) - view.count / times / 2, view.count / times);
  find("#zoom-in").onclick = () => zoomOnOpenFrame(3);
  find("#zoom-out").onclick = () => zoomOnOpenFrame(1 / 3);
  find("#zoom-all").onclick = () => setView(0, BAR_COUNT);
  addEventListener("resize", drawTimeline);
}

function showLegend() {
  const entries = [...PHASE_COLORS.map((color, phase) => [names[phase], color]), ["outside any scope", COLORS.outside], ["GPU", COLORS.gpu]];
  for (const [name, color] of entries) {
    const entry = add(find("#legend"), "span");
    add(entry, "span", name == "GPU" ? "▬ " : "■ ", { color });
    entry.append(name);
  }
  if (lanes.framesABar > 1) find("#timeline-note").textContent = `a bar is the slowest of ${lanes.framesABar} frames`;
}
