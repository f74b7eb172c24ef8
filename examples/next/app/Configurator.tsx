'use client';

import { type ReactNode, useState } from 'react';
import { Model, PathTracedScene, useSampleCount } from 'react-path-traced';
import { FABRICS, LEGS } from './fabrics';
import { Swatches } from './Swatches';

function Samples() {
  return <p className="samples">{useSampleCount()} samples</p>;
}

export function Configurator({ room, children }: { room: ReactNode; children: ReactNode }) {
  const [fabric, setFabric] = useState<keyof typeof FABRICS>('Moss velvet');
  const [legs, setLegs] = useState<keyof typeof LEGS>('Walnut');
  return (
    <main>
      <PathTracedScene className="viewer" alt={`An armchair in ${fabric}, with legs of ${legs}`} camera={{ fov: 24 }} background="#e9e5de" overlay={<Samples />}>
        <Model src="/armchair.glb" variant={fabric} materials={{ Legs: LEGS[legs] }} />
        {room}
      </PathTracedScene>
      <section>
        {children}
        <Swatches label="Fabric" options={FABRICS} value={fabric} onChange={setFabric} />
        <Swatches label="Legs" options={LEGS} value={legs} onChange={setLegs} />
      </section>
    </main>
  );
}
