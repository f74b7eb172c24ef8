import type { Meta, StoryObj } from '@storybook/react-vite';
import { Panel, Panels } from './props/Panels';
import { Room, type RoomProps } from './props/Room';
import { type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  uplight: boolean;
}

const STAGES: [title: string, note: string, RoomProps][] = [
  ['Ray casting', 'The first surface hit, coloured by its normal.', { view: 'normals' }],
  ['No bounce', 'Only what emits.', { bounces: 0 }],
  ['1 bounce', 'Direct light. Shadows are black.', { bounces: 1 }],
  ['2 bounces', 'The ceiling and reflections appear.', { bounces: 2 }],
  ['3 bounces', 'Colour spreads into the corners.', { bounces: 3 }],
  ['32 bounces', 'Full global illumination.', { bounces: 32 }],
];
const { args, argTypes } = viewerControls({ samples: 256 }, ['bounces', 'view']);

/**
 * `bounces` limits how often light may scatter on its way to the camera. Each bounce adds the light that the last one left on the
 * walls. Every surface absorbs some, so the additions shrink and the sum settles.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Bounce by bounce',
  args: { uplight: false, ...args },
  argTypes: { uplight: { description: 'Turns the light to the ceiling, which puts the room one bounce further from it.', control: 'boolean' }, ...argTypes },
  render: (room) => (
    <Panels columns={3}>
      {STAGES.map(([title, note, stage]) => (
        <Panel key={title} title={title} note={!room.uplight && note}>
          <Room alt={`A room: ${title}`} {...room} {...stage} />
        </Panel>
      ))}
    </Panels>
  ),
};
export default meta;

export const BounceByBounce: StoryObj<Args> = { name: 'Bounce by bounce' };
