import suzanne from '@pmndrs/assets/models/suzi.glb.js';
import { Model, PathTracedScene, Plane, Sphere, useSampleCount } from 'react-path-traced';

function Samples() {
  return <p className="samples">{useSampleCount()} samples</p>;
}

/** A Draco model, a plain mesh of 65,536 triangles and an exact shape, traced together. */
export function StillLife() {
  return (
    <PathTracedScene alt="A monkey's head, a copper knot and a glass marble" camera={{ position: [0, 3.6, 7], target: [0, 0.7, 0] }} overlay={<Samples />}>
      <Model src={suzanne} position={[-1.3, 0.87, 0]} scale={1.3} rotation={[0, 0.4, 0]} materials={{ base: { color: '#1d6a70', metalness: 0, roughness: 0.2 } }} />
      <mesh position={[1.5, 1.02, 0]}>
        <torusKnotGeometry args={[0.6, 0.2, 512, 64]} />
        <meshStandardMaterial color="#e39b75" metalness={1} roughness={0.25} />
      </mesh>
      <Sphere radius={0.45} position={[0.2, 0.45, 1.6]} finish="glass" />
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#b9c4c9" />
    </PathTracedScene>
  );
}
