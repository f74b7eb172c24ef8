import { HalfFloatType, LinearFilter, Matrix4, type Texture, Vector3, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { CameraRays } from '../scene/CameraRays';
import reproject from '../shaders/passes/reproject.glsl';
import type { Film } from './Film';
import { Pass } from './Pass';
import { createTarget } from './targets';

/** What has been traced of one view so far. */
export interface Shot {
  /** What holds the samples: the view's film, or a smaller one. */
  traced: Film;
  denoised: Texture;
  /** Its samples for each pixel of the view. */
  weight: number;
  /** Those of the view's guides, which have only one where `plain` marks them. */
  guideSamples: number;
  plain: Texture | null;
}

interface View {
  /** At full resolution, with guides. */
  film: Film;
  rays: CameraRays;
  catcherPlane: number[];
}

interface Kept {
  target: WebGLRenderTarget;
  /** Null while the target holds nothing. */
  view: { rays: CameraRays; unit: number } | null;
}

/** The past outweighs a frame of one sample by this, as the camera goes on moving and as the scene goes on changing. */
const [CAMERA_MEMORY, SCENE_MEMORY] = [40, 3];

/** Takes a point to the pixel whose ray meets it, as x / w and y / w. */
function pixelFromPoint({ originFromPixel, directionFromPixel }: CameraRays): Matrix4 {
  const [origins, directions] = [originFromPixel, directionFromPixel].map((matrix) => [0, 1, 2].map((i) => new Vector3().setFromMatrix3Column(matrix, i)));
  if (directions[0].lengthSq() === 0) return new Matrix4().makeBasis(origins[0], origins[1], directions[2]).setPosition(origins[2]).invert();
  const eye = origins[2].addScaledVector(directions[2], -origins[0].dot(directions[0]) / directions[0].lengthSq());
  const depthAsW = new Matrix4().set(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  return depthAsW.multiply(new Matrix4().makeBasis(directions[0], directions[1], directions[2]).setPosition(eye).invert());
}

/** The picture of an earlier view, and the present one joined to it. */
export class History {
  private past: Kept;
  private present: Kept;
  private sceneChanged = false;
  private readonly pass: Pass;

  constructor(renderer: WebGLRenderer) {
    this.pass = new Pass(renderer, reproject);
    const options = { type: HalfFloatType, count: 3, minFilter: LinearFilter, magFilter: LinearFilter };
    [this.past, this.present] = [0, 1].map(() => ({ target: createTarget(1, 1, options), view: null }));
  }

  get pastPicture(): Texture | null {
    return this.past.view && this.past.target.texture;
  }

  compile(): Promise<void> {
    return this.pass.compile();
  }

  /**
   * `pastShare` goes from 1, where the past counts in full, to 0.
   * The result holds until the next call. The past stays as it is, so a view may be joined to it again once it has more samples.
   */
  join({ film, rays, catcherPlane }: View, { traced, denoised, weight, guideSamples, plain }: Shot, pastShare: number): Texture {
    const { past, present, sceneChanged } = this;
    const [pastColors, pastFacts, pastAlbedos] = past.view ? past.target.textures : [null, null, null];
    const view = (present.view = { rays, unit: film.contentDistance });
    const pastView = past.view ?? view;
    present.target.setSize(film.width, film.height);
    this.pass.draw(present.target, {
      ...traced.uniforms,
      denoised,
      tracedGuides: traced.guides.texture,
      guides: film.guides.texture,
      guideSamples,
      plain,
      pastColors,
      pastFacts,
      pastAlbedos,
      originFromPixel: rays.originFromPixel,
      directionFromPixel: rays.directionFromPixel,
      pastOriginFromPixel: pastView.rays.originFromPixel,
      pastPixelFromPoint: pixelFromPoint(pastView.rays),
      distanceUnits: [view.unit, pastView.unit],
      catcherPlane,
      ownWeight: Math.min(weight, 256),
      mostPastWeight: sceneChanged ? SCENE_MEMORY * Math.min(weight, Math.sqrt(weight)) : CAMERA_MEMORY * Math.sqrt(weight),
      pastShare: past.view ? pastShare : 0,
      sceneChanged,
    });
    return present.target.texture;
  }

  /** Makes the last result the past. If there has been none since the last time, the older past stands. */
  moveOn(sceneChanged: boolean): void {
    if (this.present.view) {
      [this.past, this.present] = [this.present, this.past];
      this.present.view = null;
      this.sceneChanged = false;
    }
    this.sceneChanged ||= sceneChanged;
  }

  /** Frees the targets too. */
  forget(): void {
    for (const kept of [this.past, this.present]) {
      kept.view = null;
      kept.target.dispose();
    }
  }

  dispose(): void {
    this.forget();
    this.pass.dispose();
  }
}
