import { LIGHT } from '../../layout/constants';
import { beamRecord } from '../../layout/records';
import { sum } from '../../state/sum';
import { Block, type Heap } from '../Heap';
import { type Plan, planForward, type Stage } from './plan';
import { MOST_TARGETS } from './targets';

/** The plan for light paths, as forward/beams.glsl reads it. */
export class BeamTable {
  plan: Plan | null = null;
  uniforms: Record<string, unknown> = {};
  private readonly block = new Block();

  constructor(private readonly heap: Heap) {}

  build(stage: Stage): void {
    const { heap } = this;
    const plan = (this.plan = planForward(stage));
    const sources = plan ? stage.sources : [];
    const address = heap.reserve(this.block, sources.length * beamRecord.texels);
    let below = 0;
    let environment = 0;
    sources.forEach(({ first, count, area, kind }, i) => {
      const chances = plan!.chances[i];
      const chance = sum(chances);
      beamRecord.write(heap, address + i * beamRecord.texels, { below, chance, first, count, area, aimed: chances, unaimed: chances[MOST_TARGETS] });
      below += chance;
      if (kind === LIGHT.ENVIRONMENT) environment = address + i * beamRecord.texels;
    });
    const spheres = Array.from({ length: MOST_TARGETS }, (_, i) => plan?.targets[i]?.sphere).map((sphere) => (sphere ? [...sphere.center, sphere.radius] : [0, 0, 0, 0]));
    this.uniforms = {
      beams: [address, sources.length, environment],
      targets: [0, 1, 2, 3].flatMap((component) => spheres.map((sphere) => sphere[component])),
      distantStart: plan?.extent ?? 0,
    };
  }
}
