import type { Meta, StoryObj } from '@storybook/react-vite';
import { useState } from 'react';
import { Model, PathTracedScene, ShadowCatcher } from 'react-path-traced';
import { legs, upholstery } from '../examples/next/app/armchair.glb/armchair';
import { toGlb } from '../examples/next/app/armchair.glb/toGlb';
import { FABRICS, LEGS } from '../examples/next/app/fabrics';
import { Page, type PageArgs, pageArgTypes, PICTURE, TEXT } from './props/Page';
import { type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

type Args = PageArgs & ViewerArgs;

function useChoice<Name extends string>(label: string, options: Record<Name, { color: string }>) {
  const names = Object.keys(options) as Name[];
  const [chosen, choose] = useState(names[0]);
  const inputs = (
    <fieldset style={{ margin: '16px 0', padding: 0, border: 0 }}>
      <legend style={{ fontWeight: 600 }}>{label}</legend>
      {names.map((name) => (
        <label key={name} style={{ display: 'block', accentColor: options[name].color }}>
          <input type="radio" name={label} checked={name === chosen} onChange={() => choose(name)} /> {name}
        </label>
      ))}
    </fieldset>
  );
  return [chosen, inputs] as const;
}

function Armchair({ src, page, ...viewer }: Args & { src: string }) {
  const [fabric, fabrics] = useChoice('Fabric', FABRICS);
  const [wood, woods] = useChoice('Legs', LEGS);
  return (
    <Page page={page}>
      <PathTracedScene alt={`An armchair in ${fabric}, with legs of ${wood}`} style={PICTURE} {...viewer}>
        <Model src={src} variant={fabric} materials={{ Legs: LEGS[wood] }} />
        <ShadowCatcher />
      </PathTracedScene>
      <section style={TEXT}>
        <h1>Alder armchair</h1>
        {fabrics}
        {woods}
      </section>
    </Page>
  );
}

let file: string | undefined;

/** One file, loaded once. `variant` picks one of its fabrics, and `materials` overrides its legs by name. */
const meta: Meta<Args> = {
  title: 'Shop/Configurator',
  args: { page: 'sand', ...viewerArgs },
  argTypes: { ...pageArgTypes, ...viewerArgTypes },
  loaders: [() => ({ src: (file ??= URL.createObjectURL(toGlb(upholstery(), legs()))) })],
};
export default meta;

export const Configurator: StoryObj<Args> = { render: (args, { loaded }) => <Armchair src={loaded.src} {...args} /> };
