import type { ArgTypes } from '@storybook/react-vite';
import type { PathTracedSceneProps } from 'react-path-traced';

export type ViewerArgs = Pick<PathTracedSceneProps, 'samples' | 'bounces' | 'denoise' | 'view' | 'toneMapping' | 'exposure'>;

export const viewerArgs: ViewerArgs = { samples: 1024, bounces: 16, denoise: true, view: 'beauty', toneMapping: 'neutral', exposure: 1 };

export const range = (min: number, max: number, step: number) => ({ control: { type: 'range', min, max, step } }) as const;

const table = { category: 'Viewer' };

/** The controls that every story has. */
export const viewerArgTypes: ArgTypes<ViewerArgs> = {
  samples: { table, description: 'Stop at this many samples per pixel. Raising it resumes.', control: 'select', options: [1, 4, 16, 64, 256, 1024, 4096] },
  bounces: { table, description: 'Most scatterings on a path. 1 is direct light only.', ...range(0, 32, 1) },
  denoise: { table, description: 'Off shows the raw estimate. Switching keeps the samples.', control: 'boolean' },
  view: { table, description: 'What the picture shows.', control: 'select', options: ['beauty', 'direct', 'indirect', 'normals', 'albedo', 'depth', 'samples', 'cost'] },
  toneMapping: { table, description: 'How radiance becomes display colour.', control: 'select', options: ['neutral', 'agx', 'aces', 'reinhard', 'none'] },
  exposure: { table, description: 'Multiplies radiance before tone mapping.', ...range(0.1, 4, 0.05) },
};

export const frame = (aspectRatio: string, maxWidth = 800) => ({ aspectRatio, maxWidth, margin: 'auto', borderRadius: 8 });

/** Shows the story's own JSX on its docs page. */
export const parameters = { docs: { source: { type: 'dynamic' } } };

export const choice = (options: readonly unknown[]) => ({ control: 'inline-radio', options }) as const;

/** The viewer's controls at these values, but for those that the story sets by itself. */
export function viewerControls(values: ViewerArgs = {}, fixed: (keyof ViewerArgs)[] = []) {
  const free = (all: object) => Object.fromEntries(Object.entries(all).filter(([name]) => !fixed.includes(name as keyof ViewerArgs)));
  return { args: free({ ...viewerArgs, ...values }) as ViewerArgs, argTypes: free(viewerArgTypes) as Partial<ArgTypes<ViewerArgs>> };
}

export const lightTracingControl = { description: 'Also traces paths from the lights. Off leaves the camera to find all the light.', control: 'boolean' } as const;
