import type { Meta, StoryObj } from '@storybook/react-vite';
import type { ReactNode } from 'react';

type Story = Pick<StoryObj, 'args'> & { render?(args: object, context: object): ReactNode; loaders?: (() => object)[] };

const files = import.meta.glob<Record<string, Story> & { default: Meta }>('../../stories/**/*.stories.tsx', { eager: true });

/** Every story, joined with its file's `meta` as Storybook joins them. */
export const allStories = Object.values(files).flatMap(({ default: meta, ...stories }) =>
  Object.entries(stories).map(([name, story]) => {
    const { render, loaders = [] } = { ...(meta as Story), ...story };
    const args: Record<string, unknown> = { ...meta.args, ...story.args };
    async function element(changes: object) {
      const loaded = Object.assign({}, ...(await Promise.all(loaders.map((load) => load()))));
      const Rendered = () => render!({ ...args, ...changes }, { loaded });
      return <Rendered />;
    }
    return { name, title: meta.title!, args, argTypes: { ...meta.argTypes }, element };
  }),
);
