
// One frame, opened.

const { summary, names, command, usualFrame, lanes, details, pictures } = data;

// The phases are the first names.
const PHASE_COLORS = ["#62cbe8", "#e0639f", "#9ad552", "#fca32b", "#7d7696", "#ffffff"];
const COLORS = { outside: "#4a3f61", gpu: "#b48cff", late: "#f2612f", budget: "#ffe15a", text: "#a9a9c2" };
const FLAME_ROW = 22;
const TICKS_A_SECOND = 60;
const WAIT = names.indexOf("wait");
const OUTSIDE = names.indexOf("(outside any scope)");
let openFrame;

// The first bar that isn't before this frame.
function barOf(number) {
  const bar = lanes.frame.findIndex(other => other >= number);
  return bar < 0 ? lanes.frame.length - 1 : bar;
}

// A long capture has the scopes of only some frames. The others get their phases, one after the other.
function detailOf(number) {
  if (number in details) return JSON.parse(details[number]);
  const bar = barOf(number);
  const spans = [];
  let start = 0;
  for (const [phase, lane] of lanes.phases.entries()) {
    spans.push([phase, 0, start, lane[bar], 0]);
    start += lane[bar];
  }
  return { tick: lanes.tick[bar], ticks: lanes.ticks[bar], whole: lanes.whole[bar], spans, grew: [], passes: [], calls: [] };
}

function rowsOf(detail) {
  return 1 + Math.max(0, ...detail.spans.map(([, depth]) => depth));
}

function endOfWork(detail) {
  return Math.max(0, ...detail.spans.filter(([name]) => name != WAIT).map(([, , start, time]) => start + time));
}

function drawFlame(chart, detail, width, rows, grewMost) {
  chart.replaceChildren();
  chart.style.height = `${(rows + 1.5) * FLAME_ROW}px`;
  function addBar(name, row, start, time, color, more = "") {
    const words = `${names[name]} ${asMs(time)} ms${more}`;
    const place = { left: `${100 * start / width}%`, width: `${100 * time / width}%`, top: `${row * FLAME_ROW}px` };
    add(chart, "div", words, { ...place, background: name == grewMost ? COLORS.late : color }).title = words;
  }
  const end = Math.max(0, ...detail.spans.map(([, , start, time]) => start + time));
  addBar(OUTSIDE, 0, end, detail.whole - end, COLORS.text);
  for (const [name, depth, start, time, allocations] of detail.spans) {
    addBar(name, depth, start, time, PHASE_COLORS[name] ?? "#c9d6e8", allocations ? `, ${grouped(allocations)} allocations` : "");
  }
  // The GPU has its own clock, so its row only shows how long each pass took.
  let start = 0;
  for (const [name, time] of detail.passes.filter(([, time]) => time != null)) {
    addBar(name, rows + 0.5, start, time, COLORS.gpu);
    start += time;
  }
}

function showPasses(detail) {
  const rows = detail.passes.map(([name, time, pixels, area], index) => {
    const calls = detail.calls.filter(([pass]) => pass == index);
    const reasons = calls.map(([, what, reason, count]) => `${count} × ${names[what]}: ${names[reason]}`);
    return [names[name].replace("GPU: ", ""), asMs(time), `${fixed(pixels / area, 1)}×`, reasons.join("\n")];
  });
  fillTable("#frame-passes", ["Pass", ">ms", ">Shaded", "Draw calls, and why each began"], rows);
}

function showPicture(tick) {
  const distance = picture => Math.abs(picture.tick - tick);
  const nearest = pictures.toSorted((a, b) => distance(a) - distance(b))[0];
  find("#picture").hidden = !nearest;
  if (!nearest) {
    find("#picture-title").textContent = "This capture has no pictures";
    return;
  }
  find("#picture").src = `data:image/png;base64,${nearest.png}`;
  find("#picture-title").textContent = nearest.tick == tick ? "What it showed" : `The nearest picture, ${distance(nearest)} ticks away`;
}

function showFrame(number) {
  openFrame = number;
  const detail = detailOf(number);
  const usual = detailOf(usualFrame);
  find("#frame-title").textContent = `Frame ${number}: ${asMs(detail.whole)} ms`;
  find("#frame-note").textContent = [
    detail.ticks == 1 ? `tick ${detail.tick}` : `${detail.ticks} ticks from ${detail.tick}`,
    ...(number < summary.startup.frames ? ["start-up"] : []),
    ...(number in details ? [] : ["only its phases are in this page; trace.json has its scopes"]),
  ].join(" · ");
  find("#usual-title").textContent = `A usual frame, to the same scale: ${asMs(usual.whole)} ms`;

  const grewMost = number == usualFrame ? undefined : detail.grew[0]?.[0];
  const isOnCpu = detail.spans.some(([name]) => name == grewMost && name != WAIT);
  const cpuOnly = find("#cpu-only");
  cpuOnly.checked = isOnCpu || summary.verdict.bound_by != "gpu" && grewMost == undefined;
  cpuOnly.onchange = () => {
    const lengthOf = cpuOnly.checked ? endOfWork : frame => frame.whole;
    const width = Math.max(lengthOf(detail), lengthOf(usual), 1);
    const rows = Math.max(rowsOf(detail), rowsOf(usual));
    drawFlame(find("#flame"), detail, width, rows, grewMost);
    drawFlame(find("#usual-flame"), usual, width, rows);
  };
  cpuOnly.onchange();
  const growers = detail.grew.map(([name, time, growth]) => [names[name], asMs(time), asMs(time - growth), `+${asMs(growth)}`]);
  fillTable("#grew", ["Scope", ">Own ms", ">Usual", ">Growth"], growers);
  showPasses(detail);
  showPicture(detail.tick + detail.ticks);
  find("#command").textContent = `${command} --from ${Math.max(0, detail.tick - TICKS_A_SECOND)}`;
  drawTimeline();
}

function goToFrame(number) {
  bringIntoView(barOf(number));
  showFrame(number);
  find("#frame").scrollIntoView();
}
