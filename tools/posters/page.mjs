/* global document, FileReader */
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { Model, PathTracedScene, ShadowCatcher } from 'react-path-traced';

/** Resolves to a data URL of the picture that a viewer of this shape shows by default. */
globalThis.renderPoster = async ({ src, width, height, samples, background, format, shadow }) => {
  const handle = await new Promise((ref) => {
    const props = { ref: (value) => void ref(value), samples, background, style: { width, height } };
    const viewer = createElement(PathTracedScene, props, createElement(Model, { src }), shadow && createElement(ShadowCatcher));
    createRoot(document.body.appendChild(document.createElement('div'))).render(viewer);
  });
  // The capture does its own tracing.
  handle.pause();
  const blob = await handle.toBlob({ type: `image/${format}`, quality: 0.9, width, height });
  return new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob));
};
