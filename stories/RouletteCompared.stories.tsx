import type { Meta, StoryObj } from '@storybook/react-vite';
import { type Cost, PathTracerProvider } from 'react-path-traced';
import { CostFigures } from './props/CostFigures';
import { Panel, Panels } from './props/Panels';
import { Room } from './props/Room';
import { type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  uplight: boolean;
  countRays: boolean;
}

const ROULETTES = [
  ['off', 'Off', 'Every path goes on until it leaves or meets the limit.'],
  ['throughput', 'By throughput', 'A path is likelier to end the less light it can still carry.'],
  ['adrrs', 'ADRRS', 'Ends or splits a path by the light that it is expected to find.'],
  ['ears', 'EARS', 'Ends or splits a path by the noise and the cost that it is expected to add.'],
] as const;
const { args, argTypes } = viewerControls({ samples: 64, bounces: 32, denoise: false });

const describe = ({ raysPerPath }: Cost) => `${raysPerPath.toFixed(1)} rays for each sample.`;

/**
 * Russian roulette ends some paths early and counts the survivors for more, so all four converge to the same picture. ADRRS and EARS
 * learn the room's light while they render, and also split paths. The samples are equal here and the work is not, so weigh each
 * picture's noise against its rays.
 */
const meta: Meta<Args> = {
  title: 'Textbook/Roulette compared',
  args: { uplight: true, countRays: true, ...args },
  argTypes: {
    uplight: { description: 'Turns the light to the ceiling, so that long paths matter.', control: 'boolean' },
    countRays: { description: 'Calls `measureCost()`, which compiles one more shader for each picture.', control: 'boolean' },
    ...argTypes,
  },
  render: ({ countRays, ...room }) => (
    <Panels columns={2}>
      {ROULETTES.map(([roulette, title, note]) => (
        <PathTracerProvider key={roulette}>
          <Panel title={title} note={<>{note} {countRays && <CostFigures describe={describe} />}</>}>
            <Room alt={`A room, with roulette: ${title}`} roulette={roulette} {...room} />
          </Panel>
        </PathTracerProvider>
      ))}
    </Panels>
  ),
};
export default meta;

export const RouletteCompared: StoryObj<Args> = { name: 'Roulette compared' };
