import type { Meta, StoryObj } from '@storybook/react-vite';
import { Cone, Cylinder, PathTracedScene, ShadowCatcher, type ShapeProps, Sphere } from 'react-path-traced';
import { Page, type PageArgs, pageArgTypes } from './props/Page';
import { range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

type Args = PageArgs & ViewerArgs & { count: number };

const FINISHES: [string, ShapeProps][] = [
  ['Amber glass', { finish: 'glass', color: '#f2a541' }],
  ['Brass', { finish: 'metal', color: '#f0c883' }],
  ['Porcelain', { finish: 'plastic', roughness: 0.1, color: '#f6f4ef' }],
  ['Terracotta', { color: '#b85c3c' }],
  ['Crystal', { finish: 'glass' }],
  ['Chrome', { finish: 'mirror', color: '#dddddd' }],
  ['Blue lacquer', { finish: 'plastic', roughness: 0.05, color: '#1c3f94' }],
];

const SHAPES = [['ball', Sphere], ['cone', Cone], ['drum', Cylinder]] as const;

/** Many viewers share one WebGL context and take turns. Each starts as it nears the screen, and the one that you drag goes first. */
const meta: Meta<Args> = {
  title: 'Shop/Gallery',
  args: { page: 'white', count: 21, ...viewerArgs, samples: 256 },
  argTypes: { ...pageArgTypes, count: { description: 'How many viewers.', ...range(1, 60, 1) }, ...viewerArgTypes },
};
export default meta;

export const Gallery: StoryObj<Args> = {
  render: ({ page, count, ...viewer }) => (
    <Page page={page}>
      {Array.from({ length: count }, (_, i) => {
        const [[material, finish], [shape, Shape]] = [FINISHES[i % FINISHES.length], SHAPES[i % SHAPES.length]];
        return (
          <figure key={i} style={{ width: 160, margin: 0, textAlign: 'center' }}>
            <PathTracedScene alt={`${material} ${shape}`} {...viewer}>
              <Shape {...finish} />
              <ShadowCatcher />
            </PathTracedScene>
            <figcaption>{`${material} ${shape}`}</figcaption>
          </figure>
        );
      })}
    </Page>
  ),
};
