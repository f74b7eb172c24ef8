import type { Meta, StoryObj } from '@storybook/react-vite';
import { Panel, Panels } from './props/Panels';
import { Room } from './props/Room';
import { range, type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  lightSize: number;
  uplight: boolean;
}

const PARTS = [
  ['direct', 'Direct', 'Scattered once at most.'],
  ['indirect', '+ Indirect', 'Scattered twice or more.'],
  ['beauty', '= All the light', 'Their sum, before tone mapping.'],
] as const;
const { args, argTypes } = viewerControls({ samples: 256 }, ['view']);

/**
 * `view` splits the light in two. Direct light draws the shadows, and is what a rasteriser computes. Indirect light fills those
 * shadows, lights the ceiling, shows the room in the mirror and carries the colour of the walls onto white things.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Direct and indirect',
  args: { lightSize: 0.8, uplight: false, ...args },
  argTypes: {
    lightSize: { description: 'It changes the direct shadows, and hardly the indirect light.', ...range(0.1, 1.6, 0.05) },
    uplight: { description: 'Turns the light to the ceiling.', control: 'boolean' },
    ...argTypes,
  },
  render: (room) => (
    <Panels columns={3}>
      {PARTS.map(([view, title, note]) => (
        <Panel key={view} title={title} note={note}>
          <Room alt={`A room in the ${view} view`} {...room} view={view} />
        </Panel>
      ))}
    </Panels>
  ),
};
export default meta;

export const DirectAndIndirect: StoryObj<Args> = { name: 'Direct and indirect' };
