import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { PathTracedScene, PathTracerProvider, Sphere } from 'react-path-traced';
import { expect, it } from 'vitest';

it('renders a sized placeholder where there is no DOM', () => {
  const viewer = createElement(PathTracedScene, { alt: 'A ball', poster: '/ball.webp', background: 'teal' }, createElement(Sphere));
  const html = renderToString(createElement(PathTracerProvider, null, viewer));
  for (const part of ['aria-label="A ball"', 'src="/ball.webp"', 'aspect-ratio:4 / 3', 'background-color:teal']) expect(html).toContain(part);
});
