import type { Preview } from '@storybook/react-vite';
import type { CSSProperties } from 'react';

const CAPTION: CSSProperties = { maxWidth: 800, margin: '16px auto', font: '15px/1.55 system-ui, sans-serif' };

/** The comment above a story's `meta`, with its code and emphasis. */
function Explanation({ text }: { text: string }) {
  const parts = text.split(/(`[^`]+`|\b_[^_]+_\b)/);
  return <p style={CAPTION}>{parts.map((part, i) => (i % 2 === 0 ? part : part[0] === '`' ? <code key={i}>{part.slice(1, -1)}</code> : <em key={i}>{part.slice(1, -1)}</em>))}</p>;
}

const preview: Preview = {
  tags: ['autodocs'],
  parameters: {
    controls: { expanded: true },
    docs: { source: { excludeDecorators: true } },
    options: {
      storySort: {
        order: [
          'Showroom',
          ['Caustics', 'Gem', 'Lamps in fog', 'Bulb in a shade', 'Depth of field'],
          'Shop',
          'Textbook',
          ['Cornell box', 'Sample ladder', 'Bounce by bounce', 'Direct and indirect', 'Finding the light', 'Roulette compared', 'BVH cost'],
          'Playground',
        ],
      },
    },
  },
  decorators: [
    // A docs page shows the explanation by itself.
    (Story, { viewMode, parameters }) => (
      <>
        <Story />
        {viewMode === 'story' && <Explanation text={parameters.docs?.description?.component ?? ''} />}
      </>
    ),
  ],
};
export default preview;
