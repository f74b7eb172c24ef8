import type { Meta, StoryObj } from '@storybook/react-vite';
import { AreaLight, Box, type Finish, PathTracedScene, Quad, Sphere } from 'react-path-traced';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  leftWall: string;
  rightWall: string;
  sphereFinish: Finish;
  lightSize: number;
}

const QUARTER = Math.PI / 2;
const WHITE = '#e6e6e6';

/** The classic test of global illumination. All light comes from the ceiling, and the walls tint whatever faces them. Drag to orbit. */
const meta: Meta<Args> = {
  title: 'Textbook/Cornell box',
  parameters,
  args: { leftWall: '#c94238', rightWall: '#4f9a58', sphereFinish: 'glass', lightSize: 0.6, ...viewerArgs },
  argTypes: {
    leftWall: { control: 'color' },
    rightWall: { control: 'color' },
    sphereFinish: { control: 'inline-radio', options: ['matte', 'plastic', 'metal', 'mirror', 'glass'] },
    lightSize: { description: 'A smaller light of the same power gives sharper shadows.', ...range(0.1, 1.6, 0.05) },
    ...viewerArgTypes,
  },
  render: ({ leftWall, rightWall, sphereFinish, lightSize, ...viewer }) => (
    <PathTracedScene alt="A Cornell box" camera={{ position: [0, 1, 3.85], target: [0, 1, 0], fov: 38 }} background="black" style={frame('1', 560)} {...viewer}>
      <Quad size={[2, 2]} rotation={[-QUARTER, 0, 0]} color={WHITE} />
      <Quad size={[2, 2]} position={[0, 2, 0]} rotation={[QUARTER, 0, 0]} color={WHITE} />
      <Quad size={[2, 2]} position={[0, 1, -1]} color={WHITE} />
      <Quad size={[2, 2]} position={[-1, 1, 0]} rotation={[0, QUARTER, 0]} color={leftWall} />
      <Quad size={[2, 2]} position={[1, 1, 0]} rotation={[0, -QUARTER, 0]} color={rightWall} />
      <Box size={[0.6, 1.2, 0.6]} position={[-0.36, 0.6, -0.32]} rotation={[0, 0.32, 0]} color={WHITE} />
      <Sphere radius={0.36} position={[0.42, 0.36, 0.3]} finish={sphereFinish} />
      <AreaLight size={[lightSize, lightSize]} position={[0, 1.998, 0]} target={[0, 0, 0]} color="#fff5ec" intensity={8.5 / lightSize ** 2} />
    </PathTracedScene>
  ),
};
export default meta;

export const CornellBox: StoryObj<Args> = { name: 'Cornell box' };
