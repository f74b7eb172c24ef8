import type { Meta, StoryObj } from '@storybook/react-vite';
import { AreaLight, Cone, PathTracedScene, ShadowCatcher, Sphere } from 'react-path-traced';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

type Args = ViewerArgs & { noiseTarget: number };

/**
 * `view="samples"` shows each pixel's share of the most samples: white where the picture is hardest to clean.
 * Switch `view` to `beauty` and back, and the samples stay. Lower `noiseTarget`, and the white spreads.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Rate map',
  parameters,
  args: { ...viewerArgs, view: 'samples', noiseTarget: 0.004 },
  argTypes: { ...viewerArgTypes, noiseTarget: { description: 'A region stops once its noise is below this. 0 samples evenly.', ...range(0, 0.02, 0.001) } },
  render: (viewer) => (
    <PathTracedScene
      alt="A glass ball, a cone and a metal ball, shown by how many samples each region has taken"
      camera={{ position: [0, 1.6, 6], target: [0, 0.45, 0], fov: 26 }}
      lighting="studio"
      background="#f4f1ec"
      style={frame('16 / 10')}
      {...viewer}
    >
      <Sphere radius={0.45} position={[-1.15, 0.45, 0.2]} finish="glass" />
      <Cone radius={0.45} height={1.3} position={[0, 0.65, -0.2]} color="#d9694a" />
      <Sphere radius={0.45} position={[1.15, 0.45, 0.2]} finish="metal" color="#ffd9a0" roughness={0.3} />
      <AreaLight size={[0.6, 0.6]} position={[-2, 3.5, 1.5]} target={[0, 0.5, 0]} intensity={40} visibleToCamera={false} />
      <ShadowCatcher />
    </PathTracedScene>
  ),
};
export default meta;

export const RateMap: StoryObj<Args> = { name: 'Rate map' };
