
// The verdict, and the tables of the whole capture.

const CAUSES = {
  scope: "Its code", load: "A load", upload: "Pictures sent to the GPU", shader_build: "A shader was built", save: "A save",
  allocations: "Allocations", submit: "More to submit", overdraw: "Overdraw", shader: "A shader", fill: "More pixels",
  system: "Nothing that was counted",
};
const BINS = 50;

function frameLink(number, text) {
  return Object.assign(document.createElement("a"), { href: `#frame-${number}`, textContent: text, onclick: () => goToFrame(number) });
}

function showVerdict() {
  document.title = `${summary.game}: frame profile`;
  find("h1").textContent = summary.game;
  find("#setup").textContent = [
    `${grouped(summary.frames)} frames in ${fixed(summary.seconds, 1)} s`,
    `${summary.build} build`,
    summary.adapter,
    summary.backend,
    summary.resolution.join("x"),
    summary.present_mode,
  ].join(" · ");
  find("#bound").textContent = summary.verdict.words;
  find("#evenness").textContent = summary.pacing.words;
  find("#caveat").textContent = [
    summary.software_gpu && "This GPU is software, and far slower than a player's.",
    summary.build == "debug" && "This is a debug build.",
    summary.replay_flaw && `The pictures and the replay may be of something else, since ${summary.replay_flaw}.`,
  ].filter(Boolean).join(" ");
  for (const finding of summary.verdict.findings) {
    const item = add(find("#findings"), "li");
    add(item, "b", finding.words);
    item.append(" ", frameLink(finding.frame, `Open frame ${finding.frame}`));
    add(item, "div", finding.advice).className = "dim";
  }
}

function showFigures() {
  const play = summary.play_frame_ms;
  const figures = [
    ["frames a second", fixed(summary.fps, 1)],
    ...["p50", "p95", "p99", "max"].map(key => [`${key} in play, ms`, fixed(play[key])]),
    [`stutters over ${fixed(summary.stutters.over_ms, 0)} ms`, summary.stutters.count],
    [`start-up, ${summary.startup.frames} frames`, `${fixed(summary.startup.ms, 0)} ms`],
  ];
  for (const [name, value] of figures) {
    const figure = add(find("#figures"), "div");
    add(figure, "b", value);
    add(figure, "small", name);
  }
}

function showWorstFrames() {
  fillTable("#worst", ["Frame", ">ms", "Grew most", ">By", "Why"], summary.worst_frames.map(worst => [
    frameLink(worst.frame, worst.frame), fixed(worst.frame_ms, 1), worst.scope, fixed(worst.grew_ms, 1), CAUSES[worst.cause],
  ]));
}

function showFeel() {
  const { pacing } = summary;
  const spread = (name, times) => [name, ...["p50", "p99", "max"].map(key => fixed(times[key], 1))];
  const frames = summary.frames - summary.startup.frames;
  const share = (name, count) => [`${name}: ${grouped(count)} (${fixed(100 * count / frames, 1)} %)`, "", "", ""];
  fillTable("#feel", ["ms", ">Median", ">p99", ">Longest"], [
    spread("From one present to the next", pacing.present_gap_ms),
    spread(pacing.inputs ? `From input to its present, ${grouped(pacing.inputs)} times` : "From input to its present: no live input", pacing.input_to_present_ms),
    share("Frames with no tick", pacing.frames_with_no_tick),
    share("With two ticks or more", pacing.frames_with_two_ticks_or_more),
  ]);
}

function showScopes() {
  const hasAllocations = summary.scopes.some(scope => "allocations" in scope);
  const headings = ["Scope", ">Calls", ">Own", ">Total", ">Median", ">p99", ...(hasAllocations ? [">Allocations", ">Allocated"] : [])];
  fillTable("#scopes", headings, summary.scopes.toSorted((a, b) => b.own_ms - a.own_ms).map(scope => [
    scope.name, grouped(scope.calls), fixed(scope.own_ms, 1), fixed(scope.total_ms, 1),
    fixed(scope.own_ms_a_frame.p50, 3), fixed(scope.own_ms_a_frame.p99, 3),
    ...(hasAllocations ? [grouped(scope.allocations), megabytes(scope.allocated_bytes)] : []),
  ]));
}

function showGpu() {
  const { atlas, pictures, working } = summary.texture_bytes;
  find("#memory").textContent =
    `textures at most: ${megabytes(atlas)} of atlas, ${megabytes(pictures)} of other pictures, ${megabytes(working)} for passes and data`;
  fillTable("#passes", ["Pass", ">Frames", ">Median ms", ">p99", ">Draw calls", ">Pixels shaded", ">Times over"], summary.passes.map(pass => [
    pass.name, grouped(pass.frames), fixed(pass.ms.p50, 3), fixed(pass.ms.p99, 3), fixed(pass.draw_calls, 1),
    grouped(pass.pixels_shaded), fixed(pass.pixels_shaded / pass.pixels, 1),
  ]));
}

function showHistogram() {
  // The last bin takes all that is slower, so that one spike doesn't flatten the rest.
  const binMs = Math.max(summary.play_frame_ms.p99, 0.001) * 1.25 / BINS;
  const counts = Array(BINS).fill(0);
  for (const [bar, time] of lanes.whole.entries()) {
    if (!isStartup(bar)) counts[Math.min(Math.floor(time / 1000 / binMs), BINS - 1)]++;
  }
  const most = Math.max(1, ...counts);
  for (const [bin, count] of counts.entries()) {
    const background = bin * binMs > summary.stutters.over_ms ? COLORS.late : PHASE_COLORS[0];
    const column = add(find("#histogram"), "div", "", { height: `${100 * count / most}%`, minHeight: count ? "2px" : 0, background });
    column.title = `${count} from ${fixed(bin * binMs)} ms`;
    if (bin % 10 == 0) add(column, "small", fixed(bin * binMs, 1));
  }
}

showVerdict();
showFigures();
showLegend();
showWorstFrames();
showFeel();
showScopes();
showGpu();
showHistogram();
if (BAR_COUNT > 0) {
  listenToTimeline();
  const linked = Number(location.hash.replace("#frame-", "") || NaN);
  showFrame(linked in details ? linked : summary.verdict.findings[0]?.frame ?? usualFrame);
}
