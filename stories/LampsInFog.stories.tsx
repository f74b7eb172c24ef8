import type { Meta, StoryObj } from '@storybook/react-vite';
import { Fog, PathTracedScene, Plane, Sky } from 'react-path-traced';
import { Bench, StreetLamp } from './props/Street';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  density: number;
  anisotropy: number;
  lamps: string;
}

/**
 * One `<Fog>` fills the street. Light scatters in the air, so each lamp draws its cone, and what lies further away fades: a share
 * `exp(-density × distance)` of its light arrives. The glow outside the cones is light that has scattered more than once, which
 * `bounces: 1` takes away.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Lamps in fog',
  parameters,
  args: { density: 0.06, anisotropy: 0.3, lamps: '#ffcf96', ...viewerArgs },
  argTypes: {
    density: { description: 'Scatterings for each metre.', ...range(0, 0.3, 0.005) },
    anisotropy: { description: 'Above 0, light scatters mostly onward, as in real mist.', ...range(-0.9, 0.9, 0.05) },
    lamps: { description: 'The colour of their light.', control: 'color' },
    ...viewerArgTypes,
  },
  render: ({ density, anisotropy, lamps, ...viewer }) => (
    <PathTracedScene
      alt="Street lamps over a bench on a foggy night"
      camera={{ position: [2.6, 1.3, 9.5], target: [1.5, 1.9, 0], fov: 32 }}
      controls={{ maxPolarAngle: 1.65 }}
      style={frame('16 / 10')}
      {...viewer}
    >
      <Fog density={density} anisotropy={anisotropy} />
      <Sky top={[0.035, 0.055, 0.09]} bottom={[0.06, 0.08, 0.11]} />
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#77777a" />
      <Bench position={[0.2, 0, 0.2]} />
      {[0, 1, 2].map((i) => (
        <StreetLamp key={i} position={[3 * i, 0, -8 * i]} color={lamps} />
      ))}
    </PathTracedScene>
  ),
};
export default meta;

export const LampsInFog: StoryObj<Args> = { name: 'Lamps in fog' };
