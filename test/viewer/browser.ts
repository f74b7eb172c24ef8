import { onTestFinished } from 'vitest';
import { cdp } from 'vitest/browser';

/** Sets a media feature until the test ends. */
export async function emulateMedia(name: string, value: string): Promise<void> {
  await cdp().send('Emulation.setEmulatedMedia', { features: [{ name, value }] });
  onTestFinished(async () => void (await cdp().send('Emulation.setEmulatedMedia', { features: [] })));
}

/** Makes the page a touch screen's until the test ends. */
export async function emulateTouch(): Promise<void> {
  await cdp().send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  onTestFinished(async () => void (await cdp().send('Emulation.setTouchEmulationEnabled', { enabled: false })));
}

/** Where a point of `element`, in CSS pixels from its centre, lies in the window around the test's frame. */
export function inWindow(element: Element, dx = 0, dy = 0): { x: number; y: number } {
  const frame = frameElement!.getBoundingClientRect();
  const scale = frame.width / innerWidth;
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: frame.x + (x + width / 2 + dx) * scale, y: frame.y + (y + height / 2 + dy) * scale };
}

/** Real touches. `fingersAt` gives each finger's offset from the element's centre, as its argument goes from 0 to 1. */
export async function touch(element: Element, fingersAt: (t: number) => [number, number][]): Promise<void> {
  const steps = Array.from({ length: 9 }, (_, i) => fingersAt(i / 8).map(([dx, dy], id) => ({ id, ...inWindow(element, dx, dy) })));
  for (const [i, touchPoints] of steps.entries()) await cdp().send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints });
  await cdp().send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

const CTRL = 2;

export async function wheel(element: Element, deltaY: number, { ctrl = false } = {}): Promise<void> {
  await cdp().send('Input.dispatchMouseEvent', { type: 'mouseWheel', ...inWindow(element), deltaX: 0, deltaY, modifiers: ctrl ? CTRL : 0 });
}

/** Holds the mouse down on `element` until the returned function is called. */
export async function press(element: Element): Promise<() => Promise<unknown>> {
  const send = (type: 'mousePressed' | 'mouseReleased') => cdp().send('Input.dispatchMouseEvent', { type, ...inWindow(element), button: 'left', clickCount: 1 });
  await send('mousePressed');
  return () => send('mouseReleased');
}

/** How many objects of each class are alive in the test's frame. The heap's size would also count the JIT's code, which keeps growing. */
export async function countObjects(): Promise<Record<string, number>> {
  const objectGroup = 'census';
  // Objects are found only in the frame that the prototype was reached through.
  const { result: frame } = await cdp().send('Runtime.evaluate', { expression: 'document.querySelector("iframe")', objectGroup });
  const { node } = await cdp().send('DOM.describeNode', { objectId: frame.objectId });
  const { object: page } = await cdp().send('DOM.resolveNode', { backendNodeId: node.contentDocument!.backendNodeId, objectGroup });
  const { result: prototype } = await cdp().send('Runtime.callFunctionOn', { objectId: page.objectId, functionDeclaration: '() => Object.prototype', objectGroup });
  const { objects } = await cdp().send('Runtime.queryObjects', { prototypeObjectId: prototype.objectId!, objectGroup });
  function tally(this: object[]) {
    const counts: Record<string, number> = Object.create(null);
    for (const object of this) {
      const name = Object.getPrototypeOf(object).constructor?.name;
      counts[name] = (counts[name] ?? 0) + 1;
    }
    return counts;
  }
  const { result } = await cdp().send('Runtime.callFunctionOn', { objectId: objects.objectId, functionDeclaration: String(tally), returnByValue: true });
  await cdp().send('Runtime.releaseObjectGroup', { objectGroup });
  return result.value;
}
