import { Mesh, PlaneGeometry, Raycaster, Vector2 } from 'three';
import { expect, it } from 'vitest';
import { areaLight, cameraAbove, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { channel } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { trace } = sharedTracer(2);

it('a ray finds every one of many area lights that it crosses, and no other', async () => {
  const random = new Random(21);
  const lights = Array.from({ length: 200 }, (_, i) => Object.assign(random.pose(areaLight('rect', 0.8, 0.5, i + 1), 1.5), { visibleToCamera: true }));
  for (const light of lights) light.scale.setScalar(1);
  const scene = sceneOf(...lights);
  scene.updateMatrixWorld();
  // They shine toward -Z.
  const faces = lights.map(({ matrixWorld }) => new Mesh(new PlaneGeometry(0.8, 0.5).rotateY(Math.PI).applyMatrix4(matrixWorld)));
  let crossings = 0;
  for (let trial = 0; trial < 20; trial++) {
    const camera = cameraAbove(1e-6, 5);
    camera.position.set(random.between(-1, 1), random.between(-1, 1), 5);
    camera.updateMatrixWorld();
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(), camera);
    const crossed = raycaster.intersectObjects(faces).map(({ object }) => faces.indexOf(object as Mesh<PlaneGeometry>) + 1);
    crossings += crossed.length;
    expect(channel(await trace(scene, camera, { samples: 1 }))[0]).toBeCloseTo(crossed.reduce((total, radiance) => total + radiance, 0), 1);
  }
  expect(crossings).toBeGreaterThan(20);
});
