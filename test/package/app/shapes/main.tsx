import { createRoot } from 'react-dom/client';
import { AreaLight, Box, PathTracedScene, Quad, Sphere, useSampleCount } from 'react-path-traced';

const Samples = () => <p>{useSampleCount()} samples</p>;

createRoot(document.getElementById('root')!).render(
  <PathTracedScene alt="A marble and a box" camera={{ position: [0, 1, 4], target: [0, 0.5, 0] }} overlay={<Samples />}>
    <Quad size={[4, 4]} rotation={[-Math.PI / 2, 0, 0]} color="#ddd" />
    <Sphere radius={0.5} position={[-0.6, 0.5, 0]} finish="glass" />
    <Box size={0.8} position={[0.6, 0.4, 0]} color="red" />
    <AreaLight size={[1, 1]} position={[0, 2, 1]} target={[0, 0, 0]} intensity={10} />
  </PathTracedScene>,
);
