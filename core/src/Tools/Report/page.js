// Draws the timeline, and beneath it the memory in use, from History's JSON. Labels go only into a canvas or textContent.
"use strict";
const { wall, labels, tracks, memory } = JSON.parse(document.getElementById("data").textContent);
const canvas = document.getElementById("charts");
const tip = document.getElementById("tip");
const pen = canvas.getContext("2d");

// In the order of SpanKind.
const kinds = [["for", "#2b6cb0"], ["reduce", "#2c7a5b"], ["scan", "#7b52b5"], ["fence", "#77818f"], ["copy", "#c0621a"],
               ["region", "#3f7f93"], ["section", "#a3456f"]];
const left = 140, axisHeight = 22, trackHeight = 24, memoryHeight = 70;
const memoryTop = axisHeight + tracks.length * trackHeight + 6;
const height = memoryTop + memory.length * memoryHeight;
const whole = [0, Math.max(wall, 1)];
let shown = whole;
let drag = null;  // from and to, in pixels

function withUnit(value, step, units, digits = 3) {
  let unit = 0;
  for (; value >= step && unit + 1 < units.length; ++unit) value /= step;
  return `${Number(value.toPrecision(digits))} ${units[unit]}`;
}
const timeText = (time, digits) => withUnit(time, 1000, ["ns", "µs", "ms", "s"], digits);
const bytesText = bytes => withUnit(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"], 4);
const plotWidth = () => canvas.clientWidth - left;
const xOf = time => left + Math.min(Math.max((time - shown[0]) / (shown[1] - shown[0]), 0), 1) * plotWidth();
const timeAt = x => shown[0] + Math.max(x - left, 0) / plotWidth() * (shown[1] - shown[0]);
const colour = name => getComputedStyle(canvas).getPropertyValue(name);

function drawText(text, x, y, room, fill) {
  const fits = Math.floor(room / 7);
  if (fits < 3) return;
  pen.fillStyle = fill;
  pen.fillText(text.length > fits ? text.slice(0, fits - 1) + "…" : text, x, y, room);
}

function drawAxis() {
  const least = (shown[1] - shown[0]) * 110 / plotWidth();
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * [1, 2, 5, 10].find(factor => decade * factor >= least);
  for (let tick = Math.ceil(shown[0] / step); tick * step < shown[1]; ++tick) {
    const x = xOf(tick * step);
    pen.fillStyle = colour("--line");
    pen.fillRect(x, 4, 1, height);
    drawText(timeText(tick * step, 10), x + 4, axisHeight / 2, canvas.clientWidth - x, colour("--faint"));
  }
}

function drawTrack({ name, items }, top) {
  drawText(name, 0, top + trackHeight / 2, left - 6, colour("--ink"));
  const scale = plotWidth() / (shown[1] - shown[0]);
  for (const [start, end, label, kind, count] of items) {
    if (end < shown[0] || start > shown[1]) continue;
    const x = left + (Math.max(start, shown[0]) - shown[0]) * scale;
    const width = (Math.min(end, shown[1]) - Math.max(start, shown[0])) * scale;
    pen.fillStyle = kinds[kind][1];
    pen.fillRect(x, top + 2, width > 3 ? width - 1 : Math.max(width, 0.6), trackHeight - 4);
    if (width > 28) drawText(count > 1 ? `${count} spans` : labels[label], x + 4, top + trackHeight / 2, width - 8, "#fff");
  }
}

function drawMemory({ name, items }, top) {
  const most = items.reduce((sofar, [, , peak]) => Math.max(sofar, peak), 0);
  const yOf = bytes => top + memoryHeight - 2 - bytes / Math.max(most, 1) * (memoryHeight - 10);
  drawText(`${name} memory`, 0, top + 22, left - 6, colour("--ink"));
  drawText(`up to ${bytesText(most)}`, 0, top + 40, left - 6, colour("--faint"));
  pen.beginPath();
  let level = 0;
  pen.moveTo(left, yOf(0));
  for (const [start, end, peak, last] of items) {
    for (const [time, bytes] of [[start, level], [start, peak], [end, peak], [end, last]]) pen.lineTo(xOf(time), yOf(bytes));
    level = last;
  }
  pen.lineTo(xOf(wall), yOf(level));
  pen.lineTo(xOf(wall), yOf(0));
  pen.fillStyle = "#2b6cb077";
  pen.fill();
}

function draw() {
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  if (plotWidth() <= 0) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  drawAxis();
  tracks.forEach((track, k) => drawTrack(track, axisHeight + k * trackHeight));
  memory.forEach((space, k) => drawMemory(space, memoryTop + k * memoryHeight));
  pen.fillStyle = "#8884";
  if (drag) pen.fillRect(drag[0], 0, drag[1] - drag[0], height);
  canvas.dataset.shown = shown.join(" to ");
}

function describe(x, y) {
  if (x < left) return null;
  const time = timeAt(x), reach = timeAt(x + 2) - time;
  const space = memory[Math.floor((y - memoryTop) / memoryHeight)];
  if (space) {
    const [, end, peak, last] = space.items.findLast(([start]) => start <= time) ?? [0, 0, 0, 0];
    return `${bytesText(time <= end ? peak : last)} of ${space.name} memory at ${timeText(time)}`;
  }
  const bars = tracks[Math.floor((y - axisHeight) / trackHeight)]?.items ?? [];
  const within = margin => bars.find(([start, end]) => start - margin <= time && time <= end + margin);
  const bar = within(0) ?? within(reach);
  if (!bar) return null;
  const [start, , label, kind, count, busy] = bar;
  return count > 1 ? `${count} spans, ${timeText(busy)} in all\nthe longest: ${labels[label]}`
                   : `${labels[label]}\n${kinds[kind][0]}, ${timeText(busy)}, from ${timeText(start, 6)}`;
}

function show(range) {
  shown = range;
  drag = null;
  draw();
}

const placeOf = event => {
  const box = canvas.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
};
canvas.onpointerdown = event => { drag = Array(2).fill(Math.max(placeOf(event)[0], left)); };
canvas.onpointermove = event => {
  const text = drag ? null : describe(...placeOf(event));
  tip.hidden = text === null;
  tip.textContent = text;
  tip.style.left = `${Math.max(Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20), 0)}px`;
  tip.style.top = `${event.clientY + 14}px`;
  if (!drag) return;
  drag[1] = Math.max(placeOf(event)[0], left);
  draw();
};
canvas.onpointerleave = () => { tip.hidden = true; };
onpointerup = () => {
  if (!drag) return;
  const [from, to] = drag.sort((a, b) => a - b);
  show(to - from > 4 ? [timeAt(from), Math.max(timeAt(to), timeAt(from) + 100)] : shown);
};
canvas.ondblclick = document.getElementById("whole").onclick = () => show(whole);
onresize = matchMedia("(prefers-color-scheme: dark)").onchange = draw;

for (const kind of [...new Set(tracks.flatMap(track => track.items.map(bar => bar[3])))].sort()) {
  const key = document.getElementById("legend").appendChild(document.createElement("span"));
  [key.textContent, key.style.borderColor] = kinds[kind];
}
draw();
