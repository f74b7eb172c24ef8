import { StrictMode, useState } from 'react';
import { AreaLight, Box, Environment, Model, PathTracedScene, type PathTracedSceneProps, Quad, Sky, Sphere, Triangle } from 'react-path-traced';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { pngUrl } from './files';
import { at, bytesAt, catchWindowErrors, frames, hue, mount, mountViewer, muteConsole, shownText, SIZE } from './page';

/** What a JavaScript app can pass. */
const bad = (value: unknown) => value as never;

describe('a bad prop', () => {
  it.each<[PathTracedSceneProps, string]>([
    [{ samples: 0 }, '`samples` must be a positive whole number or Infinity, but is 0'],
    [{ view: bad('pretty') }, "`view` must be one of 'beauty', 'direct'"],
    [{ toneMapping: bad('filmic') }, "`toneMapping` must be one of 'neutral', 'agx', 'aces', 'reinhard', 'none', but is 'filmic'"],
    [{ lighting: bad(true) }, "`lighting` must be one of 'auto', 'studio', 'none'"],
    [{ exposure: NaN }, '`exposure` must be a finite number'],
    [{ maxPixels: 0 }, '`maxPixels` must be a number, 1 or more'],
    [{ background: 'blurple' }, '`background` must be a CSS colour'],
    [{ camera: { position: bad([1, 2]) } }, 'camera: `position` must be [x, y, z]'],
    [{ controls: bad({ zoom: false }) }, "'enableZoom'"],
    [{ children: <Sphere radius={-1} /> }, '<Sphere>: `radius` must be a finite number above 0, but is -1'],
    [{ children: <Sphere finish={bad('shiny')} /> }, "`finish` must be one of 'matte', 'plastic', 'metal', 'mirror', 'glass'"],
    [{ children: <Quad color="redd" /> }, '<Quad>: `color` must be a CSS colour name'],
    [{ children: <Box size={bad([1, 2])} /> }, '<Box>: `size` must be [width, height, depth]'],
    [{ children: <Triangle vertices={bad([])} /> }, '`vertices` must be three points'],
    [{ children: <AreaLight shape={bad('star')} /> }, "`shape` must be one of 'rect', 'disk'"],
    [{ children: <Sky top={bad({})} /> }, '<Sky>: `top`'],
    [{ children: <Model src={bad(undefined)} /> }, '<Model>: `src` must be a URL'],
    [{ children: <Environment src="a.hdr" intensity={-1} /> }, '<Environment>: `intensity`'],
  ])('is named to onError once, and the page lives on: $1', async (props, message) => {
    const viewer = mountViewer(props, (element) => <StrictMode><p>Host</p>{element}</StrictMode>);
    await expect(viewer.handle.whenComplete()).rejects.toThrow(message);
    viewer.update();
    await frames(2);
    expect(viewer.onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ message: expect.stringContaining(message) }));
    expect(shownText(viewer.container)).toBe('Host');
  });

  it('goes to the console when there is no onError', async () => {
    const error = muteConsole('error');
    mount(<PathTracedScene style={SIZE} bounces={1.5} />);
    await expect.poll(() => error.mock.calls.join()).toContain('`bounces`');
  });

  it('of the viewer shows the fallback, and costs no samples once put right', async () => {
    const viewer = mountViewer({ fallback: 'Sorry', children: <Sphere /> });
    await viewer.finished();
    viewer.update({ exposure: -1 });
    await expect.poll(() => [shownText(viewer.container), viewer.handle.status.phase]).toEqual(['Sorry', 'fallback']);
    viewer.update({ exposure: 1 });
    await viewer.finished();
    expect(viewer.onComplete).toHaveBeenCalledOnce();
    await expect.poll(() => shownText(viewer.container)).toBe('');
  });

  it('of a shape leaves out that shape alone', async () => {
    const viewer = mountViewer({ children: <><Sphere color="red" /><Quad roughness={2} /></> });
    await expect.poll(() => viewer.handle.status.phase).toBe('complete');
    expect(hue(at(await viewer.handle.readPixels()))).toBe('red');
  });
});

describe('a failure', () => {
  function Broken(): never {
    throw new Error('Broken child');
  }

  it('of a child stays inside the viewer, which recovers with new children', async () => {
    catchWindowErrors();
    muteConsole('error');
    const viewer = mountViewer({ alt: 'A ball', children: <Broken /> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('Broken child');
    await expect.poll(() => shownText(viewer.container)).toBe('A ball');
    viewer.update({ children: <Sphere color="red" /> });
    expect(hue(at(await viewer.finished()))).toBe('red');
  });

  it('is told once to a parent that re-renders on hearing it', async () => {
    catchWindowErrors();
    muteConsole('error');
    function Parent() {
      const [count, setCount] = useState(0);
      return <PathTracedScene style={SIZE} onError={() => setCount(count + 1)} overlay={count}><Broken /></PathTracedScene>;
    }
    const { container } = mount(<Parent />);
    await expect.poll(() => shownText(container)).toBe('1');
    await frames(10);
    expect(shownText(container)).toBe('1');
  });

  it("in one viewer's callback does not stop it or another", async () => {
    const errors = catchWindowErrors();
    muteConsole('error');
    const viewers = [mountViewer({ onProgress: Broken, children: <Sphere /> }), mountViewer({ children: <Sphere /> })];
    await Promise.all(viewers.map((viewer) => viewer.finished()));
    expect(errors[0]).toMatchObject({ message: 'Broken child' });
  });

  it('to get WebGL shows the fallback, or else the poster (R5)', async () => {
    muteConsole('error');
    // Until the last test's viewer has let go, there is a context to share.
    await frames(5);
    const poster = pngUrl();
    const getContext = vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockReturnValue(null);
    onTestFinished(() => getContext.mockRestore());
    const viewer = mountViewer({ poster, alt: 'A ball', children: <Sphere /> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('WebGL');
    expect(viewer.handle.status.phase).toBe('fallback');
    await expect.poll(() => viewer.container.querySelector('img')!.alt).toBe('A ball');
    viewer.update({ fallback: 'No 3D here' });
    expect([shownText(viewer.container), viewer.container.querySelector('img')]).toEqual(['No 3D here', null]);
    expect(viewer.onError).toHaveBeenCalledOnce();
  });

  it('to link a shader leaves the raster picture up, until a restart succeeds', async () => {
    muteConsole('error');
    const { getProgramParameter } = WebGL2RenderingContext.prototype;
    const failedLink = vi.spyOn(WebGL2RenderingContext.prototype, 'getProgramParameter').mockImplementation(function (this: WebGL2RenderingContext, program, name) {
      return name !== this.LINK_STATUS && getProgramParameter.call(this, program, name);
    });
    onTestFinished(() => failedLink.mockRestore());
    const viewer = mountViewer({ children: <Sphere color="red" /> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('could not compile');
    expect([viewer.handle.status.phase, hue(bytesAt(viewer.canvas()))]).toEqual(['fallback', 'red']);
    failedLink.mockRestore();
    viewer.handle.restart();
    expect(hue(at(await viewer.finished()))).toBe('red');
    expect(viewer.onError).toHaveBeenCalledOnce();
  });

  it('to trace an object is a warning that names it', async () => {
    const viewer = mountViewer({ children: <><Sphere /><points name="Dust"><boxGeometry /></points></> });
    await viewer.finished();
    expect(viewer.onWarning).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ message: expect.stringContaining('Dust') }));
  });
});
