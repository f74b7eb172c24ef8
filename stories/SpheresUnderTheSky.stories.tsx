import type { Meta, StoryObj } from '@storybook/react-vite';
import { PathTracedScene, Plane, Sky, Sphere } from 'react-path-traced';
import { Marbles } from './props/Marbles';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  top: string;
  bottom: string;
  marbles: number;
}

/** After the cover of Peter Shirley's _Ray Tracing in One Weekend_. The sky is the only light. */
const meta: Meta<Args> = {
  title: 'Showroom/Spheres under the sky',
  parameters,
  args: { top: '#bcdaff', bottom: '#ffffff', marbles: 150, ...viewerArgs },
  argTypes: {
    top: { description: 'The sky straight up.', control: 'color' },
    bottom: { description: 'The sky straight down.', control: 'color' },
    marbles: { description: 'How many small spheres there are.', ...range(0, 400, 10) },
    ...viewerArgTypes,
  },
  render: ({ top, bottom, marbles, ...viewer }) => (
    <PathTracedScene
      alt="Three large spheres among coloured marbles"
      camera={{ position: [13, 2, 3], target: [0, 0.45, 0], fov: 20 }}
      controls={{ maxPolarAngle: 1.55 }}
      style={frame('16 / 9')}
      {...viewer}
    >
      <Sky top={top} bottom={bottom} />
      <Plane rotation={[-Math.PI / 2, 0, 0]} color={[0.62, 0.56, 0.47]} />
      <Sphere position={[-4, 1, 0]} color={[0.4, 0.2, 0.1]} />
      <Sphere position={[0, 1, 0]} finish="glass" />
      <Sphere position={[4, 1, 0]} finish="mirror" color={[0.7, 0.6, 0.5]} />
      <Marbles count={marbles} />
    </PathTracedScene>
  ),
};
export default meta;

export const SpheresUnderTheSky: StoryObj<Args> = { name: 'Spheres under the sky' };
