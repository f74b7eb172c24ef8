import type { ArgTypes } from '@storybook/react-vite';
import type { CSSProperties, ReactNode } from 'react';

const THEMES = {
  white: { background: 'white', color: '#26221e' },
  sand: { background: '#ece6db', color: '#26221e' },
  dark: { background: '#16171b', color: '#ece9e4' },
};

export interface PageArgs {
  page: keyof typeof THEMES;
}

export const pageArgTypes: ArgTypes<PageArgs> = {
  page: { description: "The page's CSS. The viewer is not told.", control: 'inline-radio', options: Object.keys(THEMES) },
};

const PAGE: CSSProperties = { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '16px 40px', padding: 24, borderRadius: 8, font: '16px/1.5 system-ui, sans-serif' };

/** Beside the text, or above it on a phone. */
export const PICTURE: CSSProperties = { flex: '2 1 360px', width: 'auto', minWidth: 0, maxWidth: 640 };
export const TEXT: CSSProperties = { flex: '1 1 200px' };

/** A shop's page, around transparent viewers. */
export function Page({ page, children }: PageArgs & { children: ReactNode }) {
  return <main style={{ ...PAGE, ...THEMES[page] }}>{children}</main>;
}
