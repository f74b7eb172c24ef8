export { AreaLight, type AreaLightShape } from './objects/AreaLight';
export { exactCone, exactCylinder, exactDisk, type ExactGeometry, exactPlane, exactSphere } from './objects/ExactGeometry';
export { ShadowCatcher } from './objects/ShadowCatcher';
export { skyTexture } from './objects/skyTexture';
export type { Advanced, DepthOfField, Settings, View } from './state/settings';
export type { Phase, Status, Warning } from './state/status';
export type { BlobOptions } from './tracer/capture/options';
export type { Cost } from './tracer/cost';
export { PathTracer, type PathTracerOptions, type Pixels } from './tracer/PathTracer';
