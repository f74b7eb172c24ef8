import { FLAG, KIND, LIGHT } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import type { Feature } from '../../layout/features';
import { lightRecord } from '../../layout/records';
import { Source } from '../forward/Source';
import { eachInChunks, type Steps } from '../steps';
import type { Emitter } from './Emitter';
import { type Branch, LEAF, NO_RANK } from './lightTree';

/** One source whose records have been written, and what it adds to the light tree. */
export interface Written {
  source: Source;
  branches: Branch[];
  features: Set<Feature>;
}

export const isGhost = ({ record }: Emitter) => ((record.flags ?? 0) & FLAG.GHOST) !== 0;

function featureOf(emitter: Emitter): Feature {
  switch (emitter.record.kind) {
    case KIND.TRIANGLE: return 'TRIANGLE_LIGHTS';
    case LIGHT.RECTANGLE: return 'RECTANGLE_LIGHTS';
    case LIGHT.POINT: return 'POINT_LIGHTS';
    case LIGHT.DIRECTIONAL: return 'DIRECTIONAL_LIGHTS';
    case LIGHT.ENVIRONMENT: return 'ENVIRONMENT_LIGHT';
    default: return isGhost(emitter) ? 'DISK_LIGHTS' : 'SHAPE_LIGHTS';
  }
}

/** Writes the emitters of source number `sourceIndex` from the address `first`. The tree gives them their ranks. */
export function* writeEmitters(texels: Texels, first: number, emitters: Emitter[], sourceIndex: number): Steps<Written> {
  const written: Written = { source: new Source(emitters, first), branches: [], features: new Set() };
  let below = 0;
  yield* eachInChunks(emitters, (emitter, i) => {
    const { record, cluster } = emitter;
    const address = first + i * lightRecord.texels;
    const chance = cluster.intensity / (written.source.total || 1);
    lightRecord.write(texels, address, { flags: 0, ...record, rank: NO_RANK, below, chance, source: sourceIndex });
    below += chance;
    if (!(cluster.intensity > 0)) return;
    written.branches.push({ cluster, size: 1, settle: (rank) => (lightRecord.write(texels, address, { rank }), LEAF + address) });
    written.features.add('LIGHTS').add(featureOf(emitter));
  });
  return written;
}
