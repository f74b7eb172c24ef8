import { useState } from 'react';
import { Box, Cone, Cylinder, Sphere } from 'react-path-traced';
import { Object3D } from 'three';

const IRON = '#25282b';
const WOOD = '#9a6a44';

type Place = { position: [number, number, number] };

/** Its light falls on `position`. */
export function StreetLamp({ position, color }: Place & { color: string }) {
  const [target] = useState(() => new Object3D());
  return (
    <group position={position}>
      <Cylinder radius={0.1} height={0.8} position={[-0.9, 0.4, 0]} color={IRON} />
      <Cylinder radius={0.045} height={4.1} position={[-0.9, 2.05, 0]} color={IRON} />
      <Box size={[1.1, 0.05, 0.05]} position={[-0.5, 3.9, 0]} color={IRON} />
      <Cone radius={0.34} height={0.26} position={[0, 3.76, 0]} color={IRON} />
      <Sphere radius={0.08} position={[0, 3.62, 0]} emissive={color} emissiveIntensity={5} />
      <spotLight position={[0, 3.5, 0]} target={target} angle={0.62} penumbra={0.25} color={color} intensity={150} />
      <primitive object={target} />
    </group>
  );
}

export function Bench({ position }: Place) {
  return (
    <group position={position} rotation={[0, 0.5, 0]}>
      {[0, 1, 2].map((slat) => (
        <group key={slat}>
          <Box size={[1.7, 0.04, 0.11]} position={[0, 0.45, 0.15 * slat - 0.1]} color={WOOD} />
          <Box size={[1.7, 0.09, 0.04]} position={[0, 0.6 + 0.14 * slat, -0.2]} color={WOOD} />
        </group>
      ))}
      {[-0.7, 0.7].map((x) => (
        <group key={x}>
          <Box size={[0.05, 0.92, 0.05]} position={[x, 0.46, -0.24]} color={IRON} />
          <Box size={[0.05, 0.43, 0.05]} position={[x, 0.215, 0.2]} color={IRON} />
        </group>
      ))}
    </group>
  );
}
