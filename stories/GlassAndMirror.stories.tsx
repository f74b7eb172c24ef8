import type { Meta, StoryObj } from '@storybook/react-vite';
import { AreaLight, PathTracedScene, Plane, Sky, Sphere } from 'react-path-traced';
import { checker } from './props/textures';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  ior: number;
  frost: number;
  tint: string;
}

const tiles = checker('#e4ded2', '#46525e');

/** Exact spheres, so reflections and refractions have no facets. The bright spot under the glass is a caustic. */
const meta: Meta<Args> = {
  title: 'Showroom/Glass and mirror spheres',
  parameters,
  args: { ior: 1.5, frost: 0, tint: '#ffffff', ...viewerArgs },
  argTypes: {
    ior: { description: 'Water is 1.33, glass 1.5 and diamond 2.42.', ...range(1, 2.5, 0.01) },
    frost: { description: 'Roughness of the glass.', ...range(0, 0.6, 0.01) },
    tint: { description: 'Colour of the glass.', control: 'color' },
    ...viewerArgTypes,
  },
  render: ({ ior, frost, tint, ...viewer }) => (
    <PathTracedScene
      alt="Glass and mirror spheres on a tiled floor"
      camera={{ position: [0.6, 2.3, 5.6], target: [0, 0.55, 0], fov: 27 }}
      controls={{ maxPolarAngle: 1.5 }}
      style={frame('16 / 10')}
      {...viewer}
    >
      <Sky bottom={[0.5, 0.45, 0.4]} top={[0.1, 0.16, 0.3]} />
      <AreaLight shape="disk" size={[3, 3]} position={[-3, 5, -1.5]} target={[0, 0, 0]} color="#ffeedd" intensity={15} />
      <AreaLight size={[1, 3]} position={[5, 2.5, 3]} target={[0, 0.5, 0]} color="#dde8ff" intensity={6} />
      <Plane rotation={[-Math.PI / 2, 0, 0.6]}>
        <meshStandardMaterial map={tiles} roughness={0.45} />
      </Plane>
      <Sphere radius={0.7} position={[-0.8, 0.7, 0.2]} finish="glass" ior={ior} roughness={frost} color={tint} />
      <Sphere radius={0.7} position={[0.8, 0.7, -0.4]} finish="mirror" color="#f4f4f4" />
      <Sphere radius={0.24} position={[0.45, 0.24, 1.05]} finish="glass" color="#ffb347" />
      <Sphere radius={0.18} position={[1.35, 0.18, 0.8]} finish="plastic" color="#d2301f" roughness={0.1} />
    </PathTracedScene>
  ),
};
export default meta;

export const GlassAndMirror: StoryObj<Args> = { name: 'Glass and mirror spheres' };
