import { Html } from '@react-three/drei';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { Model, PathTracedScene, PathTracerProvider, ShadowCatcher, usePathTracer } from 'react-path-traced';
import { Page, type PageArgs, pageArgTypes, PICTURE, TEXT } from './props/Page';
import { teaSetUrl } from './props/teaSet';
import { parameters, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

type Args = PageArgs & ViewerArgs;

const LABEL = { padding: '2px 10px', borderRadius: 12, background: '#26221e', color: 'white', font: '13px/20px system-ui', whiteSpace: 'nowrap' } as const;

function Actions() {
  const tracer = usePathTracer();
  async function save() {
    const href = URL.createObjectURL(await tracer.toBlob());
    Object.assign(document.createElement('a'), { href, download: 'tea-set.png' }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <p>
      <button onClick={tracer.resetCamera}>Reset the view</button> <button onClick={save}>Save the picture</button>
    </p>
  );
}

let file: Promise<string> | undefined;

/** A model and a shadow catcher, with no lights or camera. drei's `<Html>` makes the hotspot, and a provider lets the buttons reach the viewer. */
const meta: Meta<Args> = {
  title: 'Shop/Product page',
  parameters,
  args: { page: 'white', ...viewerArgs },
  argTypes: { ...pageArgTypes, ...viewerArgTypes },
  loaders: [async () => ({ src: await (file ??= teaSetUrl('#1d6a70')) })],
};
export default meta;

export const ProductPage: StoryObj<Args> = {
  name: 'Product page',
  render: ({ page, ...viewer }, { loaded }) => (
    <Page page={page}>
      <PathTracerProvider>
        <PathTracedScene alt="A teal tea set on a walnut tray" style={PICTURE} {...viewer}>
          <Model src={loaded.src} />
          <ShadowCatcher />
          <Html center position={[-0.3, 1.7, -0.3]} style={LABEL}>
            Solid brass
          </Html>
        </PathTracedScene>
        <section style={TEXT}>
          <h1>Tea for two</h1>
          <p>Glazed stoneware on a tray turned from one plank of walnut.</p>
          <Actions />
        </section>
      </PathTracerProvider>
    </Page>
  ),
};
