/** Tries what a decoder's worker will do, and answers with the first source that the policy lacks. */
const PROBE = `onmessage = ({ data: needsEval }) => {
  let lacking = "'wasm-unsafe-eval' in script-src";
  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
    lacking = "'unsafe-eval' in script-src";
    if (needsEval) Function('');
    lacking = '';
  } catch {}
  postMessage(lacking);
};`;

/** Throws if the content security policy would stop a decoder. three's loaders do not notice that, and wait for ever. */
export async function checkPolicy(decoder: string, { needsEval = false } = {}): Promise<void> {
  const url = URL.createObjectURL(new Blob([PROBE], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  const lacking = await new Promise<string>((resolve, reject) => {
    // A policy refuses a worker by throwing in some browsers, and by an error event in others.
    worker = new Worker(url, { name: 'policy-check' });
    worker.onerror = reject;
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(needsEval);
  }).catch(() => 'blob: in worker-src');
  worker?.terminate();
  URL.revokeObjectURL(url);
  if (lacking) throw new Error(`it needs the ${decoder} decoder, for which the page's content security policy must allow ${lacking}.`);
}
