// What the React roots download of the engine. A viewer shows raster until it has arrived.
export { beginTrees } from '../scene/geometry/beginTrees';
export { PathTracer } from './PathTracer';
