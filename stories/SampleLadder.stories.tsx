import type { Meta, StoryObj } from '@storybook/react-vite';
import { Panel, Panels } from './props/Panels';
import { Room } from './props/Room';
import { choice, type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  sampler: 'sobol' | 'random';
}

const RUNGS = Array.from({ length: 12 }, (_, i) => 2 ** i);
const { args, argTypes } = viewerControls({ samples: 2048, denoise: false });

/**
 * Each sample is one random path of light, and a pixel is the mean of its samples. With independent numbers, four times the samples
 * halve the noise. Sobol points spread more evenly than chance, and gain most on edges and soft shadows. Switch the denoiser on to
 * see how early a picture becomes usable.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Sample ladder',
  args: { sampler: 'sobol', ...args },
  argTypes: {
    sampler: { description: 'Where the random numbers come from.', ...choice(['sobol', 'random']) },
    ...argTypes,
    samples: { description: 'The top of the ladder.', control: 'select', options: RUNGS },
  },
  render: ({ sampler, samples = 2048, ...viewer }) => (
    <Panels columns={4}>
      {RUNGS.filter((rung) => rung <= samples).map((rung) => (
        <Panel key={rung} title={rung === 1 ? '1 sample' : `${rung} samples`}>
          <Room alt={`A room at a sample count of ${rung}`} {...viewer} advanced={{ sampler, lightTracing: false }} samples={rung} />
        </Panel>
      ))}
    </Panels>
  ),
};
export default meta;

export const SampleLadder: StoryObj<Args> = { name: 'Sample ladder' };
