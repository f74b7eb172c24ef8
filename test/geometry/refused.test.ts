import { Mesh, TorusKnotGeometry } from 'three';
import { expect, it } from 'vitest';
import { headlit, lambert, rasterComparison } from './raster';
import { watchBuilds } from './watch';

const { expectLikeRaster } = rasterComparison();

// Alone in its file, since a policy cannot be lifted from a page.
it('builds in small pieces where a content security policy refuses workers, and asks only once', async () => {
  document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" }));
  let refusals = 0;
  document.addEventListener('securitypolicyviolation', () => refusals++);
  const builds = watchBuilds();
  for (const segments of [800, 600]) await expectLikeRaster(headlit(new Mesh(new TorusKnotGeometry(1, 0.35, segments, 40), lambert())));
  expect(refusals).toBe(1);
  expect(builds.largestHere()).toBeGreaterThan(256);
  expect(builds.largestHere()).toBeLessThanOrEqual(2048);
});
