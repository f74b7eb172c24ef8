const [WIDTH, HEIGHT] = [720, 420];
const AREA = { left: 64, right: 590, top: 44, bottom: 372 };
const COLORS = ['#0969da', '#cf222e', '#1a7f37', '#8250df', '#bc4c00', '#57606a'];

/** A logarithmic axis over whole decades: its ticks, and where a value lies between `from` and `to`. */
function axis(values, from, to) {
  const [low, high] = [Math.floor(Math.log10(Math.min(...values))), Math.ceil(Math.log10(Math.max(...values)))];
  const at = (value) => (from + ((to - from) * (Math.log10(value) - low)) / (high - low || 1)).toFixed(1);
  return { at, ticks: Array.from({ length: high - low + 1 }, (_, i) => Number(`1e${low + i}`)) };
}

const text = (x, y, content, rest = '') => `<text x="${x}" y="${y}" ${rest}>${String(content).replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</text>`;

/** An SVG of error against time. `sweeps` maps each scene's name to its steps. */
export function plot(sweeps, caption) {
  const { left, right, top, bottom } = AREA;
  // An error that is estimated from two noisy truths can come out below zero.
  const pointsOf = (steps, kind) => steps.map((step) => step[kind]).filter(({ seconds, error }) => seconds > 0 && error > 0);
  const all = Object.values(sweeps).flatMap((steps) => [...pointsOf(steps, 'raw'), ...pointsOf(steps, 'denoised')]);
  const [x, y] = [axis(all.map(({ seconds }) => seconds), left, right), axis(all.map(({ error }) => error), bottom, top)];
  const line = (path, color, dashed) => `<path d="M${path}" fill="none" stroke="${color}" stroke-width="${dashed ? 1.5 : 2.5}"${dashed ? ' stroke-dasharray="5 4"' : ''}/>`;
  const key = (row, label, color, dashed) => line(`${right + 14} ${top + 6 + 20 * row}h24`, color, dashed) + text(right + 44, top + 10 + 20 * row, label);

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12" fill="#24292f">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    text(left, 24, caption),
    ...x.ticks.map((tick) => `<path d="M${x.at(tick)} ${top}V${bottom}" stroke="#d8dee4"/>${text(x.at(tick), bottom + 18, tick, 'text-anchor="middle"')}`),
    ...y.ticks.map((tick) => `<path d="M${left} ${y.at(tick)}H${right}" stroke="#d8dee4"/>${text(left - 6, y.at(tick), tick.toExponential(), 'dy="4" text-anchor="end"')}`),
    text((left + right) / 2, HEIGHT - 10, 'Seconds', 'text-anchor="middle"'),
    text(-(top + bottom) / 2, 18, 'Error', 'transform="rotate(-90)" text-anchor="middle"'),
    key(0, 'raw', '#24292f', true),
    key(1, 'denoised', '#24292f', false),
    ...Object.entries(sweeps).flatMap(([name, steps], i) => {
      const color = COLORS[i % COLORS.length];
      const curve = (kind) => line(pointsOf(steps, kind).map(({ seconds, error }) => `${x.at(seconds)} ${y.at(error)}`).join(' '), color, kind === 'raw');
      return [curve('raw'), curve('denoised'), key(3 + i, name, color, false)];
    }),
    '</svg>\n',
  ].join('\n');
}
