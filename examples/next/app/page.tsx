import { Cylinder, Model, ShadowCatcher } from 'react-path-traced';
import { Configurator } from './Configurator';

/** What has no state can be declared in a server component. */
const room = (
  <>
    <Cylinder radius={0.17} height={0.4} position={[0.72, 0.2, 0.05]} color="#a39a8e" />
    <Model src="/bunny.glb" scale={0.1} position={[0.72, 0.489, 0.05]} />
    <ShadowCatcher />
  </>
);

export default function Page() {
  return (
    <Configurator room={room}>
      <h1>Alder armchair</h1>
      <p>A deep seat and a soft back on turned legs, covered to order.</p>
    </Configurator>
  );
}
