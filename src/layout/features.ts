/** Parts of the shader that are compiled only where a scene needs them. Each is a `HAS_<name>` define. */
export type Feature =
  // Geometry
  | 'INSTANCES' | 'QUADRICS' | 'DISKS' | 'PLANES' | 'SMOOTH_NORMALS' | 'VERTEX_COLORS' | 'CULLING' | 'ALPHA'
  // Materials
  | 'SPECULAR' | 'ROUGH' | 'GLASS' | 'ROUGH_GLASS' | 'ABSORPTION' | 'SHEEN' | 'CLEARCOAT' | 'EMISSION'
  | 'MAPS' | 'NORMAL_MAPS' | 'EMISSIVE_MAPS' | 'UV_SETS'
  // Lights
  | 'LIGHTS' | 'LIGHT_TREE' | 'RECTANGLE_LIGHTS' | 'DISK_LIGHTS' | 'POINT_LIGHTS' | 'DIRECTIONAL_LIGHTS'
  | 'TRIANGLE_LIGHTS' | 'SHAPE_LIGHTS' | 'HEMISPHERES' | 'ENVIRONMENT' | 'ENVIRONMENT_LIGHT' | 'OWN_BACKGROUND'
  // Views other than light
  | 'INSPECTION';
