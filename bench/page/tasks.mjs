/** The calls in which a browser waits for a program to link. */
const LINK_CALL = /^get(Program|Shader|Active|UniformLocation|AttribLocation)/;

const sum = (spans) => spans.reduce((all, { ms }) => all + ms, 0);

/** The page's slow calls, from the measures that it left. */
function callsOf(events) {
  const marks = events.filter(({ name }) => name.startsWith('call ')).sort((a, b) => a.ts - b.ts || (a.ph === 'e' ? -1 : 1));
  return marks.flatMap((end, i) => (end.ph === 'e' ? [{ name: end.name.slice(5), ts: marks[i - 1].ts, ms: (end.ts - marks[i - 1].ts) / 1000 }] : []));
}

/** Each task of the page's main thread in a Chromium trace, in milliseconds. `clock` leaves out waits for a link, and includes `waits`. */
export function tasksOf(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid, ts: start } = traceEvents.find(({ name }) => name === 'mount');
  const events = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
  const calls = callsOf(events);
  return events.filter(({ name, ts, dur }) => name === 'RunTask' && ts + dur >= start).map(({ ts, dur, tdur = 0 }) => {
    const inside = calls.filter((call) => call.ts >= ts && call.ts < ts + dur);
    const links = inside.filter(({ name }) => LINK_CALL.test(name));
    const waits = inside.filter((call) => !links.includes(call)).sort((a, b) => b.ms - a.ms);
    return { at: (ts - start) / 1000, cpu: tdur / 1000, clock: dur / 1000 - sum(links), link: sum(links), waits: sum(waits), slowestCall: waits[0]?.name ?? '' };
  });
}
