import type { Meta, StoryObj } from '@storybook/react-vite';
import { Panel, Panels } from './props/Panels';
import { Room } from './props/Room';
import { range, type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  lightSize: number;
  lightSamples: number;
}

const WAYS = [
  ['hemisphere', 'Uniform hemisphere', 'Any direction, in the hope of a light.'],
  ['bsdf', 'By the material', 'The directions that the surface favours.'],
  ['light', 'Light sampling', 'A shadow ray to a point on the light.'],
  ['mis', 'Multiple importance sampling', 'The last two, each weighed by its chance.'],
] as const;
const { args, argTypes } = viewerControls({ samples: 16, bounces: 1, denoise: false });

/**
 * Four ways to the same picture, with equal samples of direct light. A ray in a random direction seldom meets a small light, so the
 * top row is speckled, and gets worse as the light shrinks. Aiming at the light leaves noise mainly in soft shadows. The default
 * combines both, since aiming does badly on glossy surfaces under large lights.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Finding the light',
  args: { lightSize: 0.8, lightSamples: 1, ...args },
  argTypes: {
    lightSize: { description: 'The side of the light. Its power stays the same.', ...range(0.1, 1.6, 0.05) },
    lightSamples: { description: 'Shadow rays at each hit, in the bottom row.', ...range(1, 64, 1) },
    ...argTypes,
  },
  render: ({ lightSamples, ...room }) => (
    <Panels columns={2}>
      {WAYS.map(([lightSampling, title, note]) => (
        <Panel key={lightSampling} title={title} note={note}>
          <Room alt={`A room: ${title}`} {...room} advanced={{ lightSampling, lightSamples, lightTracing: false }} />
        </Panel>
      ))}
    </Panels>
  ),
};
export default meta;

export const FindingTheLight: StoryObj<Args> = { name: 'Finding the light' };
