import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { PathTracedScene, Sphere, useSampleCount } from 'react-path-traced';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { pngUrl } from './files';
import { frames, mount, mountViewer, muteConsole, QUICK, shownText, SIZE } from './page';

describe("a viewer's box", () => {
  it.each([
    ['4:3 in a parent with no height', { width: 40 }, {}, [40, 30]],
    ['that of a parent with a height', { width: 40, height: 50 }, {}, [40, 50]],
    ['set by its style', { width: 40 }, { style: { aspectRatio: '2' } }, [40, 20]],
    ['set by its class', { width: 40 }, { className: 'short' }, [40, 10]],
    ['4:3 with a class that sets no size, in a row', { width: 40, display: 'flex' }, { className: 'other' }, [40, 30]],
  ])('is %s', (_, parent, props, expected) => {
    const { container } = mount(<div style={parent}><style>{'.short { height: 10px }'}</style><PathTracedScene {...QUICK} {...props} alt="Box" /></div>);
    const { width, height } = container.querySelector('[role=img]')!.getBoundingClientRect();
    expect([width, height]).toEqual(expected);
  });

  it('is traced at its layout size under a transform, within maxPixels', async () => {
    const viewer = mountViewer({ children: <Sphere /> }, (element) => <div style={{ transform: 'scale(0.5)' }}>{element}</div>);
    expect(await viewer.finished()).toMatchObject(SIZE);
    viewer.update({ maxPixels: 16 * 12 });
    expect(await viewer.finished()).toMatchObject({ width: 16, height: 12 });
    expect(viewer.canvas().offsetWidth).toBe(SIZE.width);
  });

  it('starts once it has a size', async () => {
    const viewer = mountViewer({ style: { width: 0, height: 0 }, children: <Sphere /> });
    const finished = viewer.finished();
    await frames(5);
    viewer.update({ style: SIZE });
    expect(await finished).toMatchObject(SIZE);
  });

  it('has its name, and an overlay that takes clicks', async () => {
    const onClick = vi.fn();
    mountViewer({ alt: 'A ball', overlay: <button onClick={onClick}>Go</button> });
    await expect.element(page.getByRole('img', { name: 'A ball' })).toBeVisible();
    await userEvent.click(page.getByRole('button'));
    expect(onClick).toHaveBeenCalledOnce();
  });
});

describe('server markup', () => {
  it('holds the poster and the overlay, and hydrates cleanly', async () => {
    const error = muteConsole('error');
    const Count = () => <output>{useSampleCount()}</output>;
    const element = <PathTracedScene {...QUICK} style={SIZE} poster={pngUrl()} overlay={<Count />}><Sphere /></PathTracedScene>;
    const container = document.body.appendChild(document.createElement('div'));
    container.innerHTML = renderToString(element);
    expect([container.querySelector('img')!.offsetWidth, shownText(container)]).toEqual([SIZE.width, '0']);
    const root = hydrateRoot(container, element, { onRecoverableError: error });
    onTestFinished(() => {
      root.unmount();
      container.remove();
    });
    await expect.poll(() => shownText(container)).toBe('4');
    expect(error).not.toHaveBeenCalled();
  });
});
