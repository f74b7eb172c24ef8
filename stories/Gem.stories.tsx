import type { Meta, StoryObj } from '@storybook/react-vite';
import { Environment, PathTracedScene, Plane } from 'react-path-traced';
import { brilliant, PAVILION } from './props/brilliant';
import { frame, lightTracingControl, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  dispersion: number;
  ior: number;
  turn: number;
  lightTracing: boolean;
}

/**
 * Glass bends blue more than red, so each facet is a prism. `dispersion` on three's `<meshPhysicalMaterial>` colours both the fire
 * in the stone and the sparks that it throws on the table. The high index traps light by total internal reflection: lower `ior`
 * to 1.5, and the diamond turns to glass.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Gem',
  parameters,
  args: { dispersion: 1, ior: 2.42, turn: -0.3, lightTracing: true, ...viewerArgs },
  argTypes: {
    dispersion: { description: '20 over the Abbe number. Diamond has 0.36, and dense flint glass about 0.8.', ...range(0, 3, 0.02) },
    ior: { description: 'Glass is 1.5, sapphire 1.77 and diamond 2.42.', ...range(1.3, 2.7, 0.01) },
    turn: { description: 'Turns the stone, in radians.', ...range(-3.14, 3.14, 0.01) },
    lightTracing: lightTracingControl,
    ...viewerArgTypes,
  },
  render: ({ dispersion, ior, turn, lightTracing, ...viewer }) => (
    <PathTracedScene
      alt="A brilliant-cut gem throws rainbows on a dark table"
      camera={{ position: [0.5, 5.2, 8], target: [-0.5, 0.2, 1.1], fov: 25 }}
      controls={{ maxPolarAngle: 1.5 }}
      advanced={{ lightTracing }}
      style={frame('16 / 10')}
      {...viewer}
    >
      <Environment preset="studio" intensity={0.5} />
      <spotLight position={[-5, 3.5, 4]} target-position={[0, 0.75, 0.45]} angle={0.14} penumbra={0.4} intensity={5500} />
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#48484c" />
      <mesh geometry={brilliant} position={[0, 0.002, 0]} rotation={[PAVILION, turn, 0, 'YXZ']}>
        <meshPhysicalMaterial transmission={1} thickness={1} roughness={0} ior={ior} dispersion={dispersion} />
      </mesh>
    </PathTracedScene>
  ),
};
export default meta;

export const Gem: StoryObj<Args> = {};
