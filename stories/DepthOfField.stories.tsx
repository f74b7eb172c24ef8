import type { Meta, StoryObj } from '@storybook/react-vite';
import { AreaLight, Box, PathTracedScene, Sphere } from 'react-path-traced';
import { pawn } from './props/pawn';
import { choice, frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  fStop: number;
  focus: number;
  blades: number;
}

const SQUARE = 0.05;
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const BULB_COLORS = ['#ffb259', '#ffd9a0', '#ff8547', '#ffc46e', '#7fc8ff'];
const BULBS = Array.from({ length: 22 }, (_, i): [number, number, number] => [-1.6 + 0.055 * i, 0.03 + 0.1 * Math.sin(2.4 * i), -1.1 - 0.035 * i]);

/**
 * A real lens takes light through an opening, so only one plane is sharp. Anything else spreads into the shape of that opening, which
 * the small lamps show. The scene is in metres, so `fStop` means what it does on a camera. `target` keeps one pawn sharp as you orbit.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Depth of field',
  parameters,
  args: { fStop: 4, focus: 2, blades: 6, ...viewerArgs },
  argTypes: {
    fStop: { description: 'A lower number is a wider opening.', ...choice([1.4, 2, 2.8, 4, 5.6, 8, 16, 32]) },
    focus: { description: 'Which pawn is sharp, from the nearest.', ...range(1, 7, 1) },
    blades: { description: 'Sides of the opening. 0 is a circle.', ...choice([0, 3, 5, 6, 8]) },
    ...viewerArgTypes,
  },
  render: ({ fStop, focus, blades, ...viewer }) => (
    <PathTracedScene
      alt="A row of chess pawns, one of them sharp, before blurred lamps"
      camera={{ position: [0.19, 0.06, 0.25], target: [0, 0.036, -0.07], fov: 19 }}
      controls={{ maxPolarAngle: 1.55 }}
      depthOfField={{ fStop, blades, target: [0.004, 0.04, (1 - focus) * SQUARE + 0.007] }}
      background="#0d0b10"
      style={frame('16 / 10')}
      {...viewer}
    >
      <AreaLight size={[0.3, 0.4]} position={[-0.4, 0.35, 0.25]} target={[0, 0, -0.1]} color="#fff1e0" intensity={19} />
      <AreaLight size={[0.1, 0.4]} position={[0.45, 0.2, -0.4]} target={[0, 0, -0.1]} color="#b8d4ff" intensity={14} />
      {EIGHT.flatMap((file) =>
        EIGHT.map((rank) => (
          <Box
            key={`${file} ${rank}`}
            size={[SQUARE, 0.01, SQUARE]}
            position={[(rank - 5) * SQUARE, -0.005, (1 - file) * SQUARE]}
            finish="plastic"
            roughness={0.25}
            color={(file + rank) % 2 ? '#c9a878' : '#34211a'}
          />
        )),
      )}
      {EIGHT.slice(0, -1).map((file) => (
        <mesh key={file} geometry={pawn} position={[0, 0, -file * SQUARE]}>
          <meshStandardMaterial color={file === focus - 1 ? '#b3261a' : '#eee2c8'} roughness={0.25} />
        </mesh>
      ))}
      {BULBS.map((position, i) => (
        <Sphere key={i} radius={0.01} position={position} emissive={BULB_COLORS[i % BULB_COLORS.length]} emissiveIntensity={6 + 4 * (i % 3)} />
      ))}
    </PathTracedScene>
  ),
};
export default meta;

export const DepthOfField: StoryObj<Args> = { name: 'Depth of field' };
