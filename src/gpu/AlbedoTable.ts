import { HalfFloatType, LinearFilter, type WebGLRenderer } from 'three';
import { ALBEDO_TABLE } from '../layout/constants';
import type { Feature } from '../layout/features';
import albedoTable from '../shaders/passes/albedoTable.glsl';
import { Pass } from './Pass';
import { createTarget } from './targets';

const { SIZE, GGX_PAGE, SHEEN_PAGE, GLASS_PAGE, GLASS_PAGES, STRETCHED_PAGE, STRETCHED_PAGES, PAGES } = ALBEDO_TABLE;

const SECTIONS: { feature: Feature; page: number; pages: number; sampleCount: number }[] = [
  { feature: 'ROUGH', page: GGX_PAGE, pages: 1, sampleCount: 1024 },
  { feature: 'SHEEN', page: SHEEN_PAGE, pages: 1, sampleCount: 1024 },
  { feature: 'ROUGH_GLASS', page: GLASS_PAGE, pages: GLASS_PAGES, sampleCount: 256 },
  { feature: 'ANISOTROPY', page: STRETCHED_PAGE, pages: STRETCHED_PAGES, sampleCount: 256 },
];

/** How much light each rough lobe keeps, integrated from the shader's own lobes when a scene first needs it. */
export class AlbedoTable {
  readonly target = createTarget(SIZE, SIZE * PAGES, { type: HalfFloatType, minFilter: LinearFilter, magFilter: LinearFilter });
  private missing = SECTIONS;
  private pass: Pass | null = null;

  constructor(private readonly renderer: WebGLRenderer) {}

  update(features: ReadonlySet<Feature>): void {
    for (const { feature, page, pages, sampleCount } of this.missing) {
      if (features.has(feature)) (this.pass ??= new Pass(this.renderer, albedoTable)).draw(this.target, { sampleCount }, [0, page * SIZE, SIZE, pages * SIZE]);
    }
    this.missing = this.missing.filter(({ feature }) => !features.has(feature));
  }

  dispose(): void {
    this.target.dispose();
    this.pass?.dispose();
  }
}
