import type { Meta, StoryObj } from '@storybook/react-vite';
import { type Cost, PathTracedScene, PathTracerProvider } from 'react-path-traced';
import { CostFigures } from './props/CostFigures';
import { Panel, Panels } from './props/Panels';
import { choice, frame, type ViewerArgs, viewerControls } from './props/viewerControls';

interface Args extends ViewerArgs {
  triangles: number;
}

/** Segments along the knot for each one around it. */
const SLENDERNESS = 20;
const { args, argTypes } = viewerControls({ view: 'cost', samples: 16, toneMapping: 'none' });

const describe = ({ nodesPerRay, trianglesPerRay }: Cost) => `A ray visits ${nodesPerRay.toFixed(1)} nodes and tests ${trianglesPerRay.toFixed(1)} triangles, on average.`;

/**
 * A bounding volume hierarchy nests the triangles in boxes, and a ray opens only the boxes that it meets. The colour is the number
 * of steps for each camera ray: dark red for few, then yellow, and white at 64. Rays that graze the outline cost most, since they
 * pass many boxes and hit nothing. Each choice of `triangles` has four times the last: see how little the figures of `measureCost()` grow.
 */
const meta: Meta<Args> = {
  title: 'Textbook/BVH cost',
  args: { triangles: 256_000, ...args },
  argTypes: { triangles: { description: 'In the knot.', ...choice([4000, 16_000, 64_000, 256_000, 1_024_000]) }, ...argTypes },
  render: ({ triangles, ...viewer }) => {
    const around = Math.round(Math.sqrt(triangles / (2 * SLENDERNESS)));
    return (
      <PathTracerProvider>
        <Panels columns={1}>
          <Panel title={`${triangles.toLocaleString('en')} triangles`} note={<CostFigures describe={describe} />}>
            <PathTracedScene alt="The cost of tracing a knot" camera={{ position: [0, -2.5, 7.4], target: [0, -0.1, 0], fov: 31 }} background="black" style={frame('16 / 10')} {...viewer}>
              <mesh>
                <torusKnotGeometry args={[1.1, 0.2, around * SLENDERNESS, around, 3, 5]} />
                <meshLambertMaterial color="#e8b98a" />
              </mesh>
            </PathTracedScene>
          </Panel>
        </Panels>
      </PathTracerProvider>
    );
  },
};
export default meta;

export const BvhCost: StoryObj<Args> = { name: 'BVH cost' };
