import type { Meta, StoryObj } from '@storybook/react-vite';
import { PathTracedScene, Plane, Sphere } from 'react-path-traced';
import { frame, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  metal: string;
  plastic: string;
  glass: string;
  steps: number;
}

const ROWS = ['metal', 'plastic', 'glass'] as const;

/** Metal, plastic and glass, with roughness from 0 on the left to 1 on the right. No light is declared, so the built-in studio is on. */
const meta: Meta<Args> = {
  title: 'Showroom/Materials by roughness',
  parameters,
  args: { metal: '#ffdfa6', plastic: '#c4271c', glass: '#d5f3f0', steps: 6, ...viewerArgs },
  argTypes: {
    metal: { control: 'color' },
    plastic: { control: 'color' },
    glass: { control: 'color' },
    steps: { description: 'Spheres in a row.', ...range(2, 9, 1) },
    ...viewerArgTypes,
  },
  render: ({ metal, plastic, glass, steps, ...viewer }) => (
    <PathTracedScene
      alt="Rows of metal, plastic and glass spheres, from polished to rough"
      camera={{ position: [0, 8.5, 10.5], target: [0, 0.3, 0], fov: 3.15 * Math.max(steps, 6) }}
      controls={{ maxPolarAngle: 1.5 }}
      style={frame('16 / 9')}
      {...viewer}
    >
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#8b8d93" />
      {ROWS.flatMap((finish, row) =>
        Array.from({ length: steps }, (_, step) => (
          <Sphere
            key={`${finish} ${step}`}
            radius={0.45}
            position={[1.08 * (step - (steps - 1) / 2), 0.45, 1.6 * (row - 1)]}
            finish={finish}
            color={{ metal, plastic, glass }[finish]}
            roughness={step / (steps - 1)}
          />
        )),
      )}
    </PathTracedScene>
  ),
};
export default meta;

export const MaterialsByRoughness: StoryObj<Args> = { name: 'Materials by roughness' };
