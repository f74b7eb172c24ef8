import { basename } from 'node:path';

const PEER = /node_modules\/(react|react-dom|scheduler|three|@react-three\/fiber|its-fine|react-use-measure|suspend-react|use-sync-external-store|zustand)\//;

/** Puts the peers, and what they need, in files of their own, so that all the rest can be counted as ours. */
function name(id) {
  if (!PEER.test(id)) return null;
  return id.includes('three/examples/') ? `peer-${basename(id, '.js')}` : 'peer';
}

export default { build: { rolldownOptions: { output: { codeSplitting: { groups: [{ name }] } } } } };
