import { legs, upholstery } from './armchair';
import { toGlb } from './toGlb';

export const dynamic = 'force-static';

/** Stands in for the file that a shop would keep in `public/`. */
export const GET = () => new Response(toGlb(upholstery(), legs()), { headers: { 'Content-Type': 'model/gltf-binary' } });
