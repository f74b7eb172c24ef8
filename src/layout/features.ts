/** Parts of the shader that are compiled only where a scene needs them. Each is a `HAS_<name>` define. */
export type Feature =
  // Geometry
  | 'INSTANCES' | 'QUADRICS' | 'DISKS' | 'PLANES' | 'SMOOTH_NORMALS' | 'VERTEX_COLORS' | 'CULLING' | 'ALPHA' | 'DECALS' | 'CLIPPING'
  // Materials
  | 'SPECULAR' | 'ROUGH' | 'ROUGH_DIFFUSE' | 'ANISOTROPY' | 'RETROREFLECTION' | 'IRIDESCENCE' | 'SHEEN' | 'CLEARCOAT' | 'EMISSION'
  | 'GLASS' | 'ROUGH_GLASS' | 'CLEAR_GLASS' | 'SOLIDS' | 'ABSORPTION' | 'DISPERSION'
  | 'MAPS' | 'FLOAT_MAPS' | 'NORMAL_MAPS' | 'BUMP_MAPS' | 'EMISSIVE_MAPS' | 'UV_SETS'
  // Lights
  | 'LIGHTS' | 'LIGHT_TREE' | 'RECTANGLE_LIGHTS' | 'DISK_LIGHTS' | 'AREA_TREE' | 'POINT_LIGHTS' | 'SPOT_MAPS' | 'DIRECTIONAL_LIGHTS'
  | 'TRIANGLE_LIGHTS' | 'SHAPE_LIGHTS' | 'HEMISPHERES' | 'ENVIRONMENT' | 'ENVIRONMENT_LIGHT' | 'OWN_BACKGROUND' | 'CATCHER'
  // Paths from the lights
  | 'FORWARD' | 'PHOTONS'
  // The denoiser's guides alone
  | 'SUN'
  // Media
  | 'FOG'
  // Views other than light
  | 'INSPECTION';

export const FORWARD_FEATURES: Feature[] = ['FORWARD', 'PHOTONS'];
export const OPTIONAL_FEATURES: Feature[] = [...FORWARD_FEATURES, 'SUN'];
