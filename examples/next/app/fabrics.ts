/** Each is a variant in the model's file. */
export const FABRICS = {
  'Moss velvet': { color: '#2f4a2c', sheen: '#7fa06f' },
  'Rust velvet': { color: '#8a3417', sheen: '#d9865c' },
  'Ink velvet': { color: '#16264d', sheen: '#5873b8' },
  'Oat linen': { color: '#c9bba2', sheen: '#666055' },
};

/** Each overrides the file's material 'Legs'. */
export const LEGS = {
  Walnut: { color: '#4d2e1b' },
  Oak: { color: '#c49a63' },
  Brass: { color: '#e6bf78', metalness: 1, roughness: 0.25 },
};
